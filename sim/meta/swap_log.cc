#include "sim/meta/swap_log.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"

namespace lanesim::meta {
namespace {

constexpr size_t kMaxLoggedOpponents = 128;

}  // namespace

void SwapLog::Add(int holder, int entry_index, int stand_in,
                  size_t first_opponent, std::span<const double> losses) {
  std::string quarters;
  for (const double loss :
       losses.first(std::min(losses.size(), kMaxLoggedOpponents)))
    quarters += static_cast<char>(static_cast<int>(4 * loss));
  holders_[entry_index][holder].push_back(
      {stand_in, static_cast<int>(first_opponent), std::move(quarters)});
}

JackknifeTally SwapLog::Tally(
    int holder, std::span<const Swap> swaps,
    absl::FunctionRef<Observation(const Swap&)> adjust) const {
  std::vector<int> opponents;
  std::vector<Observation> observations;
  for (const Swap& swap : swaps) {
    const auto [offset, share] = adjust(swap);
    for (size_t i = 0; i < swap.losses.size(); ++i) {
      opponents.push_back(
          population_->Opponent(holder, swap.first_opponent + i));
      observations.push_back({swap.Loss(i) + offset, share});
    }
  }
  return {*population_, holder, opponents,
          [&](size_t i) { return observations[i]; }};
}

void SwapLog::Save(v1::MetaPart& part) const {
  for (int entry = 0; entry < std::ssize(holders_); ++entry) {
    for (const auto& [holder, swaps] : holders_[entry]) {
      for (const Swap& swap : swaps) {
        v1::MetaSwaps& saved = *part.add_swaps();
        saved.set_deck(holder);
        saved.set_entry(entry);
        saved.set_stand_in(swap.stand_in);
        saved.set_first_opponent(swap.first_opponent);
        saved.set_losses(swap.losses);
      }
    }
  }
}

bool SwapLog::Restore(const v1::MetaSwaps& saved) {
  const int entries = population_->entries().size();
  if (saved.deck() < 0 || saved.deck() >= population_->size() ||
      (*population_)[saved.deck()].HoldingOf(saved.entry()) == nullptr ||
      saved.stand_in() < Swap::kRemoved || saved.stand_in() >= entries ||
      saved.first_opponent() < 0 || saved.losses().empty()) {
    return false;
  }
  holders_[saved.entry()][saved.deck()].push_back(
      {saved.stand_in(), saved.first_opponent(), saved.losses()});
  return true;
}

}  // namespace lanesim::meta
