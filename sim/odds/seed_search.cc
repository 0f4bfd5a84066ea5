#include "sim/odds/seed_search.h"

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "sim/base/fiber/pause.h"
#include "sim/batch/draw_trie.h"
#include "sim/odds/outcome_tally.h"

namespace lanesim::odds {
namespace {

// Any battle in this share at the end of the range will do for an extreme. The
// very last may be too rare for any seed to give it.
constexpr double kExtremeShare = 1e-5;
// A less likely goal is not searched for. The limit on seeds misses a goal of
// this probability once in twenty million searches.
constexpr double kRarestGoal = 1e-6;
constexpr uint64_t kMostSeedsToTry = 1 << 24;

constexpr int64_t kTestsPerSlice = 100'000;
constexpr int kLeavesBetweenPauses = 1024;

// Returns the greatest extremity that kExtremeShare of all seeds reach.
int64_t ReachableExtremity(Extreme extreme, const std::vector<Leaf>& leaves) {
  absl::btree_map<int64_t, double, std::greater<>> probabilities;
  fiber::PauseCounter pause(kLeavesBetweenPauses);
  for (const Leaf& leaf : leaves) {
    pause.Step();
    probabilities[Extremity(extreme, leaf.result)] += leaf.probability;
  }
  auto next = probabilities.begin();
  for (double share = next->second; share < kExtremeShare;)
    share += (++next)->second;
  return next->first;
}

}  // namespace

SeedSearch::SeedSearch(TreeWalk& walk, uint64_t first_seed)
    : walk_(walk),
      first_seed_(first_seed & ~uint64_t{1}),
      found_(walk.leaves().size()) {
  for (const engine::Outcome outcome : kOutcomes) {
    const int32_t median_ms = walk.tally().outcomes().MedianDuration(outcome);
    AddGoal([=](const engine::BattleResult& result) {
      return result.outcome == outcome && result.duration_ms == median_ms;
    });
    // A rare outcome may be within reach although its median is not.
    AddGoal([=](const engine::BattleResult& result) {
      return result.outcome == outcome;
    });
  }
  for (const Extreme extreme : kExtremes) {
    const int64_t least = ReachableExtremity(extreme, walk.leaves());
    AddGoal([=](const engine::BattleResult& result) {
      return Extremity(extreme, result) >= least;
    });
  }
}

void SeedSearch::AddGoal(Goal goal) {
  double probability = 0;
  fiber::PauseCounter pause(kLeavesBetweenPauses);
  for (const Leaf& leaf : walk_.leaves()) {
    pause.Step();
    if (goal(leaf.result)) probability += leaf.probability;
  }
  if (probability >= kRarestGoal) unmet_.push_back(std::move(goal));
}

void SeedSearch::Continue() {
  for (int64_t tests = 0; tests < kTestsPerSlice && !done();) {
    const uint64_t seed = first_seed_ + tried_++;
    const batch::DrawTrie::Found found = walk_.trie().Find(seed);
    tests += found.tests + 1;
    if (!found.battle.has_value() || found_[*found.battle]) continue;
    found_[*found.battle] = true;
    const engine::BattleResult& result = walk_.leaves()[*found.battle].result;
    walk_.tally().AddSeed({seed, result});
    std::erase_if(unmet_, [&](const Goal& goal) { return goal(result); });
  }
}

bool SeedSearch::done() const {
  return unmet_.empty() || tried_ == kMostSeedsToTry;
}

}  // namespace lanesim::odds
