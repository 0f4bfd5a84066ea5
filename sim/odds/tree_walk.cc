#include "sim/odds/tree_walk.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>

namespace lanesim::odds {
namespace {

// Most trees are smaller than this, and are not worth probing.
constexpr int64_t kLeavesBeforeProbes = 64;
// The probes take seeds far from those of the usual sample, so that they have
// no bearing on it.
constexpr uint64_t kFirstProbeSeed = uint64_t{0x5EED} << 48;
// The estimate is unbiased but very uneven. So a walk gives up only if it is
// this many times the limit, which a tree within the limit seldom gives.
constexpr double kMarginOfEstimate = 32;

// Returns room for a tree within the limit. The trie has a node for each leaf
// and each branch, and a tree has fewer than two branches for each leaf.
size_t TrieBytes(int64_t max_leaves) {
  constexpr size_t kMostBytesPerNode = 16;
  return 3 * kMostBytesPerNode * max_leaves;
}

// Returns the probability of a battle with these draws and one given leader.
double ProbabilityOf(std::span<const engine::Draw> draws) {
  double probability = 0.5;
  for (const engine::Draw& draw : draws) probability *= draw.probability();
  return probability;
}

}  // namespace

TreeWalk::TreeWalk(int64_t max_leaves)
    : max_leaves_(max_leaves), trie_(TrieBytes(max_leaves)) {}

void TreeWalk::Continue(BattlePlayer& player) {
  while (state_ == State::kWalking && player.has_time()) {
    if (std::ssize(leaves_) == max_leaves_) {
      state_ = State::kTooLarge;
    } else if (std::ssize(leaves_) == kLeavesBeforeProbes &&
               probes_ < kProbes) {
      Probe(player);
    } else {
      PlayLeaf(player);
    }
  }
}

void TreeWalk::PlayLeaf(BattlePlayer& player) {
  log_.Dictate(values_);
  const std::optional<PlayedBattle> battle = player.Play(leader_, &log_);
  if (!battle.has_value()) return;
  if (log_.overflowed() || !trie_.Add(leader_, log_.draws())) {
    state_ = State::kTooLarge;
    return;
  }
  const double probability = ProbabilityOf(log_.draws());
  leaves_.push_back({battle->result, probability});
  tally_.Add(*battle, probability);
  MoveToNextLeaf();
}

void TreeWalk::MoveToNextLeaf() {
  // The last draw that has a further branch takes it.
  std::span<const engine::Draw> draws = log_.draws();
  while (!draws.empty() && draws.back().high == draws.back().sides)
    draws = draws.first(draws.size() - 1);
  values_.clear();
  for (const engine::Draw& draw : draws) values_.push_back(draw.low);
  if (!draws.empty()) {
    values_.back() = draws.back().high;
  } else if (leader_ == engine::kSideA) {
    leader_ = engine::kSideB;
  } else {
    state_ = State::kComplete;
  }
}

void TreeWalk::Probe(BattlePlayer& player) {
  if (!player.Play(SampleSeed(kFirstProbeSeed, probes_++), &log_)) return;
  // This is Knuth's estimate: over random seeds, the mean of 1 / probability is
  // the number of leaves.
  estimated_leaves_ += 1 / (ProbabilityOf(log_.draws()) * kProbes);
  if (log_.overflowed() ||
      estimated_leaves_ > kMarginOfEstimate * static_cast<double>(max_leaves_))
    state_ = State::kTooLarge;
}

}  // namespace lanesim::odds
