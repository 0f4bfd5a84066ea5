#include "service/client/excerpt.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/layout.h"
#include "sim/batch/extent.h"

namespace lanesim::client {

Excerpt::Excerpt(const Layout& layout, batch::Steps steps)
    : layout_(&layout),
      steps_(steps),
      offset_(layout.request().has_all_pairs() ? 0
                                               : layout.IndexAt(steps.begin)) {}

v1::StreamBatchRequest Excerpt::Request() const {
  const v1::BatchSimulateRequest& whole = layout_->request();
  v1::StreamBatchRequest request;
  *request.mutable_start() = PositionOf(steps_.begin);
  *request.mutable_end() = PositionOf(steps_.end);
  v1::BatchSimulateRequest& batch = *request.mutable_batch();
  if (whole.has_rules()) *batch.mutable_rules() = whole.rules();
  batch.set_detail(whole.detail());
  batch.set_catalog_version(whole.catalog_version());

  const int decks = whole.decks_size();
  const int64_t first = layout_->IndexAt(steps_.begin);
  int64_t end =
      steps_.size() == 0 ? first : layout_->IndexAt(steps_.end - 1) + 1;
  if (whole.has_all_pairs()) {
    *batch.mutable_all_pairs() = whole.all_pairs();
    // So many pairs in a row use every deck.
    end = first + std::min<int64_t>(end - first, decks);
  }
  std::vector<bool> used(decks);
  for (int64_t index = first; index < end; ++index) {
    const v1::Matchup matchup = layout_->MatchupNumbered(index);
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

std::optional<int64_t> Excerpt::StepAt(const v1::Position& position) const {
  if (position.matchup() >
      static_cast<uint64_t>(layout_->matchup_count() - offset_)) {
    return std::nullopt;
  }
  const int64_t index = offset_ + static_cast<int64_t>(position.matchup());
  const int64_t first = layout_->FirstStep(index);
  if (position.battle() > steps_.end - first) return std::nullopt;
  const int64_t step = first + position.battle();
  if (step < steps_.begin || layout_->IndexAt(step) != index) {
    return std::nullopt;
  }
  return step;
}

absl::Status Excerpt::Renumber(const absl::Status& error) const {
  absl::string_view rest = error.message();
  if (offset_ == 0 || !absl::ConsumePrefix(&rest, "matchups[")) return error;
  const size_t end = rest.find(']');
  int in_stream = 0;
  if (end == absl::string_view::npos ||
      !absl::SimpleAtoi(rest.substr(0, end), &in_stream)) {
    return error;
  }
  return {error.code(),
          absl::StrCat("matchups[", offset_ + in_stream, rest.substr(end))};
}

v1::Position Excerpt::PositionOf(int64_t step) const {
  const int64_t index = layout_->IndexAt(step);
  v1::Position position;
  position.set_matchup(index - offset_);
  position.set_battle(static_cast<uint32_t>(step - layout_->FirstStep(index)));
  return position;
}

}  // namespace lanesim::client
