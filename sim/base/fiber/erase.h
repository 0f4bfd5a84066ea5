// Frees the elements of a long list, without holding up the other work of the
// thread.

#ifndef LANESIM_SIM_BASE_FIBER_ERASE_H_
#define LANESIM_SIM_BASE_FIBER_ERASE_H_

#include "sim/base/fiber/pause.h"

namespace lanesim::fiber {

// Empties `list`, which is a std::vector or a protobuf list, and may pause.
// Freeing the longest list that a request can make takes a tenth of a second.
void EraseAll(auto& list) {
  for (PauseCounter pause(64); !list.empty(); pause.Step())
    list.erase(list.end() - 1);
}

}  // namespace lanesim::fiber

#endif  // LANESIM_SIM_BASE_FIBER_ERASE_H_
