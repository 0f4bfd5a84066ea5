#include "sim/meta/swap_log.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"

namespace lanesim::meta {
namespace {

constexpr size_t kMaxLoggedMeetings = 128;

// Keeps meetings at even steps from a random start, so that each is as likely
// to stay as any other.
void ThinOut(random::Random& random, std::vector<SwapMeeting>& meetings) {
  const size_t all = meetings.size();
  if (all <= kMaxLoggedMeetings) return;
  const size_t start = random.Below(all);
  for (size_t i = 0; i < kMaxLoggedMeetings; ++i)
    meetings[i] = meetings[(start + i * all) / kMaxLoggedMeetings];
  meetings.resize(kMaxLoggedMeetings);
  meetings.shrink_to_fit();
}

}  // namespace

int Swap::Halves() const {
  int halves = 0;
  for (const SwapMeeting& meeting : meetings) halves += meeting.halves;
  return halves;
}

void SwapLog::Add(int holder, int entry_index, std::vector<Swap> swaps) {
  random::Random random =
      population_->RandomFor(RandomStream::kLog, holder, entry_index);
  for (Swap& swap : swaps) ThinOut(random, swap.meetings);
  holders_[entry_index][holder] = std::move(swaps);
}

JackknifeTally SwapLog::Tally(
    int holder, std::span<const Swap> swaps,
    absl::FunctionRef<Observation(const Swap&)> adjust) const {
  size_t meetings = 0;
  for (const Swap& swap : swaps) meetings += swap.meetings.size();
  std::vector<int> opponents;
  std::vector<Observation> observations;
  opponents.reserve(meetings);
  observations.reserve(meetings);
  double weight = 0;
  double weighted_halves = 0;
  for (const Swap& swap : swaps) {
    const auto [offset, share] = adjust(swap);
    for (const SwapMeeting& meeting : swap.meetings) {
      const int opponent = population_->Opponent(holder, meeting.opponent);
      weight += (*population_)[opponent].weight;
      weighted_halves += (*population_)[opponent].weight * meeting.halves;
      opponents.push_back(opponent);
      observations.push_back({meeting.loss() + offset, share * meeting.halves});
    }
  }
  // The row keeps its holder's weight, however much its meetings stand for.
  const double scale = weight / weighted_halves;
  return {*population_, holder, opponents, [&](size_t i) {
            return Observation{observations[i].value,
                               observations[i].share * scale};
          }};
}

void SwapLog::Save(v1::MetaPart& part) const {
  for (int entry = 0; entry < std::ssize(holders_); ++entry) {
    for (const auto& [holder, swaps] : holders_[entry]) {
      for (const Swap& swap : swaps) {
        v1::MetaSwaps& saved = *part.add_swaps();
        saved.set_deck(holder);
        saved.set_entry(entry);
        saved.set_stand_in(swap.stand_in);
        for (const SwapMeeting& meeting : swap.meetings) {
          saved.add_opponents(meeting.opponent);
          saved.add_halves(meeting.halves);
          saved.mutable_losses()->push_back(
              static_cast<char>(meeting.quarters));
        }
      }
    }
  }
}

bool SwapLog::Restore(const v1::MetaSwaps& saved) {
  const int entries = population_->entries().size();
  if (saved.deck() < 0 || saved.deck() >= population_->size() ||
      (*population_)[saved.deck()].HoldingOf(saved.entry()) == nullptr ||
      saved.stand_in() < Swap::kRemoved || saved.stand_in() >= entries ||
      saved.losses().empty() || saved.halves_size() != saved.opponents_size() ||
      saved.opponents_size() != std::ssize(saved.losses())) {
    return false;
  }
  Swap& swap = holders_[saved.entry()][saved.deck()].emplace_back();
  swap.stand_in = saved.stand_in();
  for (int i = 0; i < saved.opponents_size(); ++i) {
    swap.meetings.push_back({saved.opponents(i), saved.halves(i),
                             static_cast<int8_t>(saved.losses()[i])});
  }
  return true;
}

}  // namespace lanesim::meta
