// Prints a recorded battle for the terminal, event by event.

#ifndef LANESIM_SERVICE_CLI_PRINT_TIMELINE_H_
#define LANESIM_SERVICE_CLI_PRINT_TIMELINE_H_

#include <string>

#include "lanesim/v1/replay.pb.h"

namespace lanesim::cli {

// Returns a table of the units at the start, the events, and tables of what
// each unit did. The replay must have just been recorded, or have been
// verified. The function is thread-safe.
std::string TimelineText(const v1::Replay& replay);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_TIMELINE_H_
