#include "sim/replay/replay_recorder.h"

#include <cstdint>
#include <memory>
#include <stop_token>
#include <utility>

#include "absl/status/status.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/fiber/thread_cached.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/inputs.h"
#include "sim/replay/excerpt.h"
#include "sim/replay/format.h"

namespace lanesim::replay {

absl::StatusOr<std::unique_ptr<Recording>> ReplayRecorder::Begin(
    const v1::Deck& deck_a, const v1::Deck& deck_b, const v1::Rules& rules,
    uint64_t seed, engine::Battle& battle, int kept_events) const {
  absl::StatusOr<engine::Rules> resolved_rules =
      catalog::ResolveRules(*catalog_, rules);
  if (!resolved_rules.ok())
    return text::WithinField("rules", resolved_rules.status());
  const absl::StatusOr<engine::Deck> resolved_a =
      catalog::ResolveDeck(*catalog_, deck_a);
  if (!resolved_a.ok()) return text::WithinField("deck_a", resolved_a.status());
  const absl::StatusOr<engine::Deck> resolved_b =
      catalog::ResolveDeck(*catalog_, deck_b);
  if (!resolved_b.ok()) return text::WithinField("deck_b", resolved_b.status());

  v1::Replay head;
  head.set_format_version(kFormatVersion);
  head.set_rules_version(engine::kRulesVersion);
  head.set_catalog_version(catalog_->version());
  v1::ReplayInputs& inputs = *head.mutable_inputs();
  *inputs.mutable_deck_a() = deck_a;
  *inputs.mutable_deck_b() = deck_b;
  *inputs.mutable_rules() = rules;
  inputs.set_seed(seed);
  *inputs.mutable_catalog() = Excerpt(catalog_->proto(), inputs);
  fiber::MayPause();
  return std::make_unique<Recording>(
      *catalog_, causes_, battle, std::move(head), *std::move(resolved_rules),
      *resolved_a, *resolved_b, kept_events);
}

absl::StatusOr<v1::Replay> ReplayRecorder::Record(
    const v1::Deck& deck_a, const v1::Deck& deck_b, const v1::Rules& rules,
    uint64_t seed, const std::stop_token& stop, int kept_events) const {
  constexpr int64_t kWorkBetweenLooks = 50'000;
  const fiber::ThreadCached<engine::Battle> battle;
  ASSIGN_OR_RETURN(const std::unique_ptr<Recording> begun,
                   Begin(deck_a, deck_b, rules, seed, *battle, kept_events));
  Recording& recording = *begun;
  for (int64_t work = kWorkBetweenLooks; !recording.Run(work);
       work = kWorkBetweenLooks) {
    if (stop.stop_requested()) return absl::CancelledError("stopped");
  }
  RETURN_IF_ERROR(recording.status());
  return std::move(recording.replay());
}

}  // namespace lanesim::replay
