// Where a deck's numbers come from, as the engine set it up.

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
  // Whether it is a percent of the sum of the parts that are not.
  bool scales = false;
  // "listed", "2 stars", "bonus", or an ability: "artifact trinity (stats)".
  std::string origin;
};

struct StatBreakdown {
  // "max_hp", "attack", "interval_ms", or the name of a modifier.
  std::string name;
  int64_t value = 0;
  // Those that scale come last.
  std::vector<StatTerm> terms;
  // A phrase for each bound of the rules that changed the value.
  std::vector<std::string> clamps;
};

// A passive that is not in the stats until the unit's HP is low enough.
struct LowHpPassive {
  int32_t hp_at_most_pct = 0;
  // "interval_pct -30, defense +10".
  std::string modifiers;
  std::string origin;
};

struct UnitBreakdown {
  // Max HP, attack and interval, and then every other that has a term.
  std::vector<StatBreakdown> stats;
  std::vector<LowHpPassive> when_hurt;
};

struct FailedCondition {
  std::string origin;
  // What it measures: "units (tag tank)".
  std::string measure;
  int64_t needed = 0;
  int64_t found = 0;
};

// All of its text is printable. Units are "#1" and up, by number.
struct DeckBreakdown {
  // By number.
  std::vector<UnitBreakdown> units;
  std::vector<FailedCondition> failed;
  // The origins of passives whose conditions hold, but that fit no unit.
  std::vector<std::string> unused;
};

// `deck` and `rules` were resolved with `catalog`. Thread-safe.
DeckBreakdown BreakDownDeck(const catalog::Catalog& catalog,
                            const engine::Deck& deck,
                            const engine::Rules& rules);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_STAT_BREAKDOWN_H_
