// Fits the server to the limits on this process: its memory and its open files.
// All functions are thread-safe.

#ifndef LANESIM_SERVICE_SERVER_CONTAINER_LIMITS_H_
#define LANESIM_SERVICE_SERVER_CONTAINER_LIMITS_H_

#include <cstdint>

#include "service/host/cgroups.h"

namespace lanesim::server {

// Returns half the memory limit, but no more than `most`.
int64_t DefaultCallMemory(int64_t most, const host::ContainerLimits& limits =
                                            host::ReadContainerLimits());

// Returns how many file descriptors the process may have open.
int64_t DescriptorLimit();
// Raises that limit as far as the process may. The usual 1,024 is meant for
// programs that still use select().
void RaiseDescriptorLimit();

// Has the allocator give large freed pieces of memory back at once. Otherwise
// each burst of large requests can leave a busy server larger than before.
void ReturnFreedMemoryPromptly();

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CONTAINER_LIMITS_H_
