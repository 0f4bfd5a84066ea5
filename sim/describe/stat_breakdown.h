// Breaks each stat of a deck's units down into its terms, such as the base
// value, stars and passives, for `lanesim explain`.

#ifndef LANESIM_SIM_DESCRIBE_STAT_BREAKDOWN_H_
#define LANESIM_SIM_DESCRIBE_STAT_BREAKDOWN_H_

#include <cstdint>
#include <string>
#include <vector>

#include "sim/catalog/catalog.h"
#include "sim/engine/inputs.h"

namespace lanesim::describe {

// One part of a stat.
struct StatTerm {
  int64_t amount = 0;
  // If true, `amount` is a percentage of the sum of the flat terms.
  bool scales = false;
  // The origin is "listed" (the unit's base value), "2 stars", "bonus", or an
  // ability, such as "artifact trinity (stats)".
  std::string origin;
};

struct StatBreakdown {
  // The name is "max_hp", "attack", "interval_ms", or that of a modifier.
  std::string name;
  int64_t value = 0;
  // The terms that scale come last.
  std::vector<StatTerm> terms;
  // A phrase for each limit of the rules that clamped the value.
  std::vector<std::string> clamps;
};

// A passive that is not in the stats until the unit's HP is low enough.
struct LowHpPassive {
  int32_t hp_at_most_pct = 0;
  // The text reads like "interval_pct -30, defense +10".
  std::string modifiers;
  std::string origin;
};

// An ability that has a cost.
struct CastPrice {
  std::string origin;
  int32_t listed = 0;
  // This is the cost under the unit's totals at the start.
  int64_t price = 0;
  bool spends_all_energy = false;
};

struct UnitBreakdown {
  // Max HP, attack and interval come first, and then every other stat that has
  // a term.
  std::vector<StatBreakdown> stats;
  std::vector<LowHpPassive> when_hurt;
  // The maximum is 0 if the unit has no pool.
  int32_t max_energy = 0;
  std::vector<CastPrice> casts;
};

struct FailedCondition {
  std::string origin;
  // This names what the condition measures, such as "units (tag tank)".
  std::string measure;
  int64_t needed = 0;
  int64_t found = 0;
};

struct GivenAura {
  std::string origin;
  std::string modifiers;
  // This says whom it reaches at the start, as in "#1, #2" or "every enemy".
  std::string reach;
};

// A copy of an artifact or an ability that is past its `max_copies`.
struct SurplusCopy {
  std::string origin;
  int32_t limit = 0;
  // These are the units on which a passive or an aura does not count, as in
  // "#1, #2". The text is empty for any other copy, which does nothing at all.
  std::string units;
};

// All text in a breakdown is printable. It calls units "#1", "#2" and so on.
struct DeckBreakdown {
  // The units, in placement order from the front lane to the back.
  std::vector<UnitBreakdown> units;
  std::vector<FailedCondition> failed;
  // The origins of passives whose conditions hold, but that select no unit.
  std::vector<std::string> unused;
  std::vector<GivenAura> auras;
  std::vector<SurplusCopy> surplus;
};

// `deck` and `rules` must have been resolved with `catalog`. Any thread may
// call this.
DeckBreakdown BreakDownDeck(const catalog::Catalog& catalog,
                            const engine::Deck& deck,
                            const engine::Rules& rules);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_STAT_BREAKDOWN_H_
