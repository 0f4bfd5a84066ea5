// Advances a run through its hours and days.

#ifndef LANESIM_SIM_RUN_HOURS_H_
#define LANESIM_SIM_RUN_HOURS_H_

#include "sim/run/turn.h"

namespace lanesim::run {

// Begins the view's current hour, and plays on until an hour needs a choice.
void BeginHour(Turn& turn);
// Ends the current hour, and begins the next unless the run is over.
void EndHour(Turn& turn);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_HOURS_H_
