// Checks what a caller has stored. It finds a state that is damaged or does not
// fit the catalog, not one that was forged with care. Thread-safe.

#ifndef LANESIM_SIM_RUN_CHECK_STATE_H_
#define LANESIM_SIM_RUN_CHECK_STATE_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/run.pb.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// Each gives InvalidArgument with the path of the first fault.
absl::Status CheckFormat(uint32_t format_version, const std::string& path);
absl::Status CheckTerms(const v1::RunTerms& terms, const std::string& path);
// It does not compare the catalog's versions.
absl::Status CheckState(const Rulebook& rules, const v1::RunState& state);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_CHECK_STATE_H_
