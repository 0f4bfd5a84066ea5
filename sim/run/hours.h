// The passing of hours and days.

#ifndef LANESIM_SIM_RUN_HOURS_H_
#define LANESIM_SIM_RUN_HOURS_H_

#include "sim/run/turn.h"

namespace lanesim::run {

// Begins the view's hour, and goes on past those that need no choice.
void BeginHour(Turn& turn);
// The same from the next hour, unless the run ends with this one.
void EndHour(Turn& turn);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_HOURS_H_
