// Checks a run state that a caller has stored. The checks catch a state that is
// damaged or does not fit the catalog, but not a careful forgery. Each returns
// InvalidArgument with a reason, and with the path of the first bad field. All
// are thread-safe.

#ifndef LANESIM_SIM_RUN_CHECK_STATE_H_
#define LANESIM_SIM_RUN_CHECK_STATE_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/run.pb.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// `path` is the name that an error gives to the enclosing message.
absl::Status CheckFormat(uint32_t format_version, const std::string& path);
absl::Status CheckTerms(const v1::RunTerms& terms, const std::string& path);
// Checks only what must hold under every catalog.
absl::Status CheckUnderAnyCatalog(const v1::RunState& state);
// Checks everything but the catalog and economy versions, which the caller must
// compare with the rulebook's.
absl::Status CheckState(const Rulebook& rules, const v1::RunState& state);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_CHECK_STATE_H_
