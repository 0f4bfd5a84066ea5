#include "service/cli/flags/rules_flags.h"

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/cli/flags/common_flags.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/names.h"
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
  const decks::NameIndex names(catalog.proto());
  for (const std::string& name : terrain) {
    const absl::StatusOr<std::string> id =
        names.Find(v1::ENTRY_KIND_TERRAIN, name);
    if (!id.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("--terrain: ", id.status().message()));
    }
    rules.add_terrain(*id);
  }
  const absl::Status fault = catalog::ResolveRules(catalog, rules).status();
  if (fault.ok()) return rules;
  return absl::InvalidArgumentError(absl::StrCat("rules", fault.message()));
}

std::vector<Flag> WithRulesFlags(RulesOptions& target,
                                 std::vector<Flag> flags) {
  flags.insert(
      flags.end(),
      {NumberFlag("--time-limit-ms", "When a battle ends (default 60000)", 1,
                  engine::kMaxTimeMs, target.time_limit_ms),
       NumberFlag("--min-attack-interval-ms",
                  "The floor under attack intervals (default 200)", 50, 10'000,
                  target.min_attack_interval_ms),
       EnumFlag("--tie-break", "The order of timers that are due together",
                {"speed", "fifo"}, target.tie_break),
       EnumFlag("--chance", "How effects with a chance are decided",
                {"seeded", "counter"}, target.chance),
       EnumFlag("--on-time-limit", "What the time limit gives",
                {"draw", "hp_total"}, target.on_time_limit),
       ListFlag("--terrain", "NAME", "A terrain for both sides",
                target.terrain),
       SwitchFlag("--disable-synergies", "Play without synergies",
                  target.disable_synergies)});
  return flags;
}

}  // namespace lanesim::cli
