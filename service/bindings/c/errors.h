// Turns statuses and exceptions into the errors of the C interface, and makes
// the errors about its arguments. All functions are thread-safe.

#ifndef LANESIM_SERVICE_BINDINGS_C_ERRORS_H_
#define LANESIM_SERVICE_BINDINGS_C_ERRORS_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "service/bindings/c/lanesim.h"

namespace lanesim::bindings {

// Runs `call`, and returns null if it succeeds. Otherwise it returns an error
// for its status or its exception, even if no memory is left.
lanesim_error* ErrorOfCall(absl::FunctionRef<absl::Status()> call) noexcept;
void FreeError(lanesim_error* error);

// Each returns OK, or an error about the argument `name`.
absl::Status CheckNotNull(const void* pointer, absl::string_view name);
absl::Status CheckRange(int64_t number, absl::string_view name, int64_t least,
                        int64_t most);

}  // namespace lanesim::bindings

#endif  // LANESIM_SERVICE_BINDINGS_C_ERRORS_H_
