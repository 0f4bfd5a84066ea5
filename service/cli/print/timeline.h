// A recorded battle in words. The replay must be one that was just recorded, or
// that has been verified. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_TIMELINE_H_
#define LANESIM_SERVICE_CLI_PRINT_TIMELINE_H_

#include <string>

#include "lanesim/v1/replay.pb.h"

namespace lanesim::cli {

// "A wins by elimination, with 670 HP left".
std::string EndText(const v1::End& end);

// The units at the start, the events, and what each unit did.
std::string TimelineText(const v1::Replay& replay);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_TIMELINE_H_
