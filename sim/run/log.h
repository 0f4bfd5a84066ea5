// Starts a run's log, and checks a log by playing the run again. Both functions
// are thread-safe.

#ifndef LANESIM_SIM_RUN_LOG_H_
#define LANESIM_SIM_RUN_LOG_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/run.pb.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// Returns a log with its header, and with an empty first step for the events of
// the start.
v1::RunLog NewLog(const Rulebook& rules, uint64_t seed,
                  const v1::RunTerms& terms);

// Plays the log's choices from its seed, under its battle rules and against the
// ghosts that its battles record. Describes the first step that differs from
// the log, or returns "" if none does. Returns InvalidArgument for a log of
// another format or catalog.
absl::StatusOr<std::string> FirstDifference(const Rulebook& rules,
                                            const v1::RunLog& log);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_LOG_H_
