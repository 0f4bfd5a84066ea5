// Plays a run again from its log. Thread-safe.

#ifndef LANESIM_SIM_RUN_LOG_H_
#define LANESIM_SIM_RUN_LOG_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/run.pb.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// A log's head, with a first step for the events of the start.
v1::RunLog NewLog(const Rulebook& rules, uint64_t seed,
                  const v1::RunTerms& terms);

// Applies the log's choices to its seed, with the ghosts that its battles name.
// Returns where the first step that comes out otherwise differs, or "" if none
// does. InvalidArgument for a log of another format or catalog.
absl::StatusOr<std::string> FirstDifference(const Rulebook& rules,
                                            const v1::RunLog& log);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_LOG_H_
