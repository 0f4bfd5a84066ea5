#include "service/cli/flags/rules_flags.h"

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "service/cli/flags/common_flags.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/name_index.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/limits.h"

namespace lanesim::cli {

absl::StatusOr<v1::Rules> RulesOptions::Load(
    const catalog::Catalog& catalog) const {
  v1::Rules rules;
  rules.set_time_limit_ms(static_cast<int32_t>(time_limit_ms));
  rules.set_min_attack_interval_ms(
      static_cast<int32_t>(min_attack_interval_ms));
  rules.set_tie_break(static_cast<v1::TieBreak>(tie_break));
  rules.set_chance(static_cast<v1::Chance>(chance));
  rules.set_on_time_limit(static_cast<v1::OnTimeLimit>(on_time_limit));
  rules.set_disable_synergies(disable_synergies);
  const catalog::NameIndex names(catalog.proto());
  for (const std::string& name : terrain) {
    const absl::StatusOr<std::string> id =
        names.FindId(v1::ENTRY_KIND_TERRAIN, name);
    RETURN_IF_ERROR(AsBadInput("--terrain: ", id.status()));
    rules.add_terrain(*id);
  }
  RETURN_IF_ERROR(text::WithinField(
      "rules", catalog::ResolveRules(catalog, rules).status()));
  return rules;
}

FlagList RulesFlags(RulesOptions& target) {
  return {
      NumberFlag(
          "--time-limit-ms",
          "The longest that a battle lasts, up to 600000 (default 60000)", 1,
          engine::kMaxTimeMs, target.time_limit_ms),
      NumberFlag("--min-attack-interval-ms",
                 "The shortest attack interval that a unit can have, from 50 "
                 "to 10000 (default 200)",
                 50, 10'000, target.min_attack_interval_ms),
      EnumFlag("--tie-break", "The order of timers that are due together",
               {"speed", "fifo"}, target.tie_break),
      EnumFlag("--chance", "How effects with a chance are decided",
               {"seeded", "counter"}, target.chance),
      EnumFlag("--on-time-limit",
               "What decides a battle that reaches the time limit",
               {"draw", "hp_total"}, target.on_time_limit),
      ListFlag("--terrain", "NAME",
               "The id or name of a terrain for both sides, up to four in all",
               target.terrain),
      SwitchFlag("--disable-synergies", "Play without synergies",
                 target.disable_synergies)};
}

}  // namespace lanesim::cli
