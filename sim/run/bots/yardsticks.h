// Measures the size of a catalog's numbers. Bots judge every stat, time and
// price as a multiple of these, so they play alike whatever the scale.

#ifndef LANESIM_SIM_RUN_BOTS_YARDSTICKS_H_
#define LANESIM_SIM_RUN_BOTS_YARDSTICKS_H_

#include <array>

#include "sim/run/rulebook.h"

namespace lanesim::run {

// These are roughly the multipliers of one, two and three stars.
inline constexpr std::array kStarHp = {1.0, 1.8, 3.2};
inline constexpr std::array kStarAttack = {1.0, 1.5, 2.2};

// Every yardstick is above 0.
struct Yardsticks {
  // The stats of a typical playable unit in mid-run, when it has two stars.
  double hp = 1;
  double attack = 1;
  double interval_ms = 1;
  // The price of a typical offer in the shop.
  double price = 1;
};

// Each yardstick is the mean of the middle half of the catalog's numbers. So an
// outlier barely moves it, and unlike a median it does not jump when a patch
// changes one unit. Thread-safe.
Yardsticks YardsticksOf(const Rulebook& rules);

// Returns the unit's attack interval, which the battle rules may lengthen.
double IntervalOf(const Rulebook& rules, const v1::Unit& unit);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_YARDSTICKS_H_
