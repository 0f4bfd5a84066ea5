// Frees the elements of a long list, with pauses.

#ifndef LANESIM_SIM_BASE_FIBER_ERASE_H_
#define LANESIM_SIM_BASE_FIBER_ERASE_H_

#include "sim/base/fiber/pause.h"

namespace lanesim::fiber {

// `list` is a std::vector or a protobuf list. Freeing one of the largest that a
// call can make takes a tenth of a second.
void EraseAll(auto& list) {
  for (PauseCounter pause(64); !list.empty(); pause.Step())
    list.erase(list.end() - 1);
}

}  // namespace lanesim::fiber

#endif  // LANESIM_SIM_BASE_FIBER_ERASE_H_
