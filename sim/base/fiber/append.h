// Appends to a string that may be tens of megabytes long, with pauses.

#ifndef LANESIM_SIM_BASE_FIBER_APPEND_H_
#define LANESIM_SIM_BASE_FIBER_APPEND_H_

#include <string>
#include <string_view>

namespace lanesim::fiber {

// As `to.append(bytes)`, but it may pause, also while `to` moves to a larger
// buffer. `bytes` must not be part of `to`.
void Append(std::string& to, std::string_view bytes);

}  // namespace lanesim::fiber

#endif  // LANESIM_SIM_BASE_FIBER_APPEND_H_
