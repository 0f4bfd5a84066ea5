#include "service/client/sub_batch.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/step_map.h"
#include "sim/base/text/field_error.h"
#include "sim/batch/steps.h"

namespace lanesim::client {

SubBatch::SubBatch(const StepMap& step_map, batch::Steps steps)
    : step_map_(&step_map),
      steps_(steps),
      offset_(step_map.request().has_all_pairs()
                  ? 0
                  : step_map.IndexAt(steps.begin)) {}

v1::StreamBatchRequest SubBatch::Request() const {
  const v1::BatchSimulateRequest& whole = step_map_->request();
  v1::StreamBatchRequest request;
  *request.mutable_start() = PositionOf(steps_.begin);
  *request.mutable_end() = PositionOf(steps_.end);
  v1::BatchSimulateRequest& batch = *request.mutable_batch();
  if (whole.has_rules()) *batch.mutable_rules() = whole.rules();
  batch.set_detail(whole.detail());

  const int decks = whole.decks_size();
  const int64_t first = step_map_->IndexAt(steps_.begin);
  int64_t end =
      steps_.size() == 0 ? first : step_map_->IndexAt(steps_.end - 1) + 1;
  if (whole.has_all_pairs()) {
    *batch.mutable_all_pairs() = whole.all_pairs();
    // Any run of `decks` consecutive pairs already uses every deck.
    end = first + std::min<int64_t>(end - first, decks);
  }
  std::vector<bool> used(decks);
  for (int64_t index = first; index < end; ++index) {
    const v1::Matchup matchup = step_map_->MatchupNumbered(index);
    for (const int deck : {matchup.deck_a(), matchup.deck_b()}) {
      if (deck >= 0 && deck < decks) used[deck] = true;
    }
    if (!whole.has_all_pairs()) *batch.add_matchups() = matchup;
  }
  for (int i = 0; i < decks; ++i) {
    v1::Deck& deck = *batch.add_decks();
    if (used[i]) deck = whole.decks(i);
  }
  return request;
}

std::optional<int64_t> SubBatch::StepAt(const v1::Position& position) const {
  if (position.matchup() >
      static_cast<uint64_t>(step_map_->matchup_count() - offset_)) {
    return std::nullopt;
  }
  const int64_t index = offset_ + static_cast<int64_t>(position.matchup());
  const int64_t first = step_map_->FirstStep(index);
  if (position.battle() > steps_.end - first) return std::nullopt;
  const int64_t step = first + position.battle();
  if (step < steps_.begin || step_map_->IndexAt(step) != index)
    return std::nullopt;
  return step;
}

absl::Status SubBatch::Renumber(const absl::Status& error) const {
  const std::optional<int64_t> index = text::FaultyElement(error, "matchups");
  if (offset_ == 0 || !index.has_value() || *index > INT32_MAX) return error;
  return text::RenameField(error, absl::StrCat("matchups[", *index, "]"),
                           absl::StrCat("matchups[", offset_ + *index, "]"));
}

v1::Position SubBatch::PositionOf(int64_t step) const {
  const int64_t index = step_map_->IndexAt(step);
  v1::Position position;
  position.set_matchup(index - offset_);
  position.set_battle(
      static_cast<uint32_t>(step - step_map_->FirstStep(index)));
  return position;
}

}  // namespace lanesim::client
