#include "service/client/step_map.h"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/status_macros.h"
#include "sim/batch/steps.h"

namespace lanesim::client {

absl::StatusOr<int64_t> CountSteps(const v1::BatchSimulateRequest& request) {
  constexpr int64_t kAny = std::numeric_limits<int64_t>::max();
  ASSIGN_OR_RETURN(
      const batch::Steps steps,
      batch::StepsInRange(
          request, request.decks_size(), {},
          {.max_decks = kAny, .max_matchups = kAny, .max_battles = kAny}));
  return steps.size();
}

StepMap::StepMap(const v1::BatchSimulateRequest& request)
    : request_(request),
      matchup_count_(request.matchups_size()),
      pair_steps_(batch::AtLeastOne(request.all_pairs().count())) {
  if (request.has_all_pairs()) {
    matchup_count_ = batch::AtLeastOne(request.all_pairs().rounds()) *
                     request.decks_size() * request.decks_size();
    return;
  }
  first_steps_.reserve(matchup_count_ + 1);
  first_steps_.push_back(0);
  for (const v1::Matchup& matchup : request.matchups()) {
    first_steps_.push_back(first_steps_.back() +
                           batch::AtLeastOne(matchup.count()));
  }
}

v1::Matchup StepMap::MatchupNumbered(int64_t index) const {
  if (!first_steps_.empty()) return request_.matchups(static_cast<int>(index));
  const int decks = request_.decks_size();
  v1::Matchup matchup;
  matchup.set_deck_a(static_cast<int32_t>(index / decks % decks));
  matchup.set_deck_b(static_cast<int32_t>(index % decks));
  matchup.set_seed(request_.all_pairs().seed() + FirstStep(index));
  matchup.set_count(request_.all_pairs().count());
  return matchup;
}

int64_t StepMap::FirstStep(int64_t index) const {
  return first_steps_.empty() ? index * pair_steps_ : first_steps_[index];
}

int64_t StepMap::IndexAt(int64_t step) const {
  if (first_steps_.empty()) return step / pair_steps_;
  return std::ranges::upper_bound(first_steps_, step) - first_steps_.begin() -
         1;
}

}  // namespace lanesim::client
