// Appends to a string that may be tens of megabytes long, without holding up
// the other work of the thread.

#ifndef LANESIM_SIM_BASE_FIBER_APPEND_H_
#define LANESIM_SIM_BASE_FIBER_APPEND_H_

#include <string>
#include <string_view>

namespace lanesim::fiber {

// Appends `bytes` to `to`. It may pause, also while it moves `to` to a larger
// buffer. `bytes` must not be part of `to`.
void Append(std::string& to, std::string_view bytes);

}  // namespace lanesim::fiber

#endif  // LANESIM_SIM_BASE_FIBER_APPEND_H_
