// Evaluates an ability's conditions on its own deck (docs/rules.md, "Set-up").

#ifndef LANESIM_SIM_ENGINE_CONDITIONS_H_
#define LANESIM_SIM_ENGINE_CONDITIONS_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "sim/engine/content.h"
#include "sim/engine/filter.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// These return whether the test depends on a stat, which passives may change.
inline bool ReadsStat(const Filter& filter) {
  return filter.interval_at_most_ms != kUnlimited;
}

inline bool ReadsStat(const Passive& passive) {
  return ReadsStat(passive.to.filter()) ||
         std::ranges::any_of(passive.conditions, [](const Condition& each) {
           return each.kind == Condition::Kind::kTotalHp ||
                  ReadsStat(each.filter);
         });
}

// Returns the number that a condition compares with its threshold. `units` are
// the deck's placements, and `owner` is one of them or the banner.
inline int64_t Measure(const Condition& condition, const UnitImage& owner,
                       std::span<const UnitImage> units) {
  int64_t sum = 0;
  switch (condition.kind) {
    case Condition::Kind::kCount:
      for (const UnitImage& unit : units)
        sum += Matches(unit, condition.filter) ? 1 : 0;
      break;
    case Condition::Kind::kTotalHp:
      for (const UnitImage& unit : units) {
        if (Matches(unit, condition.filter)) sum += unit.max_hp;
      }
      break;
    case Condition::Kind::kDistinctGrades: {
      uint32_t grades = 0;
      for (const UnitImage& unit : units) {
        if (const UnitKind* kind = unit.details->kind)
          grades |= 1U << kind->grade;
      }
      sum = std::popcount(grades & ~(1U << kNoGrade));
      break;
    }
    case Condition::Kind::kOwnLane:
      return owner.place != 0 && Matches(owner, condition.filter) ? 1 : 0;
  }
  return sum;
}

inline int64_t Threshold(const Condition& condition) {
  return condition.kind == Condition::Kind::kOwnLane ? 1 : condition.at_least;
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_CONDITIONS_H_
