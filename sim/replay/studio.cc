#include "sim/replay/studio.h"

#include <cstddef>
#include <cstdint>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/battle.h"
#include "sim/engine/set_up.h"
#include "sim/engine/set_up_observer.h"
#include "sim/engine/setting.h"
#include "sim/replay/cast.h"
#include "sim/replay/excerpt.h"
#include "sim/replay/format.h"
#include "sim/replay/result_enums.h"
#include "sim/replay/scribe.h"

namespace lanesim::replay {
namespace {

// A deck after set-up, with the passives that each of its units was given.
class WatchedLineup final : public engine::SetUpObserver {
 public:
  WatchedLineup(const engine::Setting& setting, const engine::Deck& deck)
      : passives(deck.placement_count),
        lineup(engine::SetUp(setting, deck, this)) {}

  void OnCondition(size_t /*owner*/, const engine::Condition& /*condition*/,
                   int64_t /*found*/, bool /*holds*/) override {}
  void OnPassive(size_t /*owner*/, const engine::Passive& passive,
                 uint32_t targets) override {
    for (size_t number = 0; number < passives.size(); ++number) {
      if ((targets >> number & 1) != 0) passives[number].push_back(&passive);
    }
  }

  GivenPassives passives;
  engine::Lineup lineup;
};

absl::Status BadInput(const char* field, const absl::Status& error) {
  return {error.code(), absl::StrCat(field, error.message())};
}

absl::Status TooLong(int64_t limit, const char* of_what) {
  return absl::OutOfRangeError(absl::StrCat(
      "the battle is too long to record: a replay may take ", limit, " ",
      of_what,
      "; lower time_limit_ms, or ask for the result without the replay"));
}

void AddEnd(const engine::BattleResult& result, v1::Replay& replay) {
  v1::Event& event = *replay.add_events();
  event.set_time_ms(result.duration_ms);
  v1::End& end = *event.mutable_end();
  end.set_outcome(ToProto(result.outcome));
  end.set_end_reason(ToProto(result.end_reason));
  end.set_hp_a(result.hp[engine::kSideA]);
  end.set_hp_b(result.hp[engine::kSideB]);
}

absl::Status PlayWhileItFits(engine::Battle& battle, const Scribe& scribe) {
  // Abilities that fail their roll take work and leave no event.
  constexpr int64_t kMaxWork = int64_t{20} * kMaxEvents;
  constexpr int64_t kWorkAtATime = 1000;
  for (int64_t done = 0; done < kMaxWork;) {
    int64_t work = kWorkAtATime;
    const bool ended = battle.Run(work);
    if (const auto& limit = scribe.passed_limit())
      return TooLong(limit->count, limit->of_what);
    if (ended) return absl::OkStatus();
    done += kWorkAtATime - work;
  }
  return TooLong(kMaxWork, "steps of the engine");
}

}  // namespace

absl::StatusOr<v1::Replay> Studio::Record(const v1::Deck& deck_a,
                                          const v1::Deck& deck_b,
                                          const v1::Rules& rules,
                                          uint64_t seed) const {
  absl::StatusOr<engine::Rules> resolved_rules =
      catalog::ResolveRules(*catalog_, rules);
  if (!resolved_rules.ok()) return BadInput("rules", resolved_rules.status());
  const absl::StatusOr<engine::Deck> resolved_a =
      catalog::ResolveDeck(*catalog_, deck_a);
  if (!resolved_a.ok()) return BadInput("deck_a", resolved_a.status());
  const absl::StatusOr<engine::Deck> resolved_b =
      catalog::ResolveDeck(*catalog_, deck_b);
  if (!resolved_b.ok()) return BadInput("deck_b", resolved_b.status());

  v1::Replay replay;
  replay.set_format_version(kFormatVersion);
  replay.set_rules_version(engine::kRulesVersion);
  replay.set_catalog_version(catalog_->version());
  v1::ReplayInputs& inputs = *replay.mutable_inputs();
  *inputs.mutable_deck_a() = deck_a;
  *inputs.mutable_deck_b() = deck_b;
  *inputs.mutable_rules() = rules;
  inputs.set_seed(seed);
  *inputs.mutable_catalog() = Excerpt(catalog_->proto(), inputs);

  const engine::Setting setting(catalog_->content(),
                                *std::move(resolved_rules));
  const WatchedLineup a(setting, *resolved_a);
  const WatchedLineup b(setting, *resolved_b);
  thread_local engine::Battle battle;
  Cast cast(*catalog_, causes_, battle, seed);
  cast.AddDeck(deck_a, a.passives);
  cast.AddDeck(deck_b, b.passives);
  Scribe scribe(*catalog_, causes_, battle, cast, replay);
  battle.Start(setting, a.lineup, b.lineup, seed, &scribe);
  if (absl::Status played = PlayWhileItFits(battle, scribe); !played.ok())
    return played;

  AddEnd(battle.result(), replay);
  *replay.mutable_final_state() = cast.State(battle.duration_ms());
  if (replay.ByteSizeLong() > kMaxBytes) return TooLong(kMaxBytes, "bytes");
  return replay;
}

}  // namespace lanesim::replay
