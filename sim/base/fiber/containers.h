// Grows and frees containers that may be tens of megabytes long, without
// holding up the other work of the thread.

#ifndef LANESIM_SIM_BASE_FIBER_CONTAINERS_H_
#define LANESIM_SIM_BASE_FIBER_CONTAINERS_H_

#include <string>
#include <string_view>

#include "sim/base/fiber/pause.h"

namespace lanesim::fiber {

// Appends `bytes` to `to`. It may pause, also while it moves `to` to a larger
// buffer. `bytes` must not be part of `to`.
void Append(std::string& to, std::string_view bytes);

// Empties `list`, which is a std::vector or a protobuf list, and may pause.
// Freeing the longest list that a request can make takes a tenth of a second.
void EraseAll(auto& list) {
  for (PauseCounter pause(64); !list.empty(); pause.Step())
    list.erase(list.end() - 1);
}

}  // namespace lanesim::fiber

#endif  // LANESIM_SIM_BASE_FIBER_CONTAINERS_H_
