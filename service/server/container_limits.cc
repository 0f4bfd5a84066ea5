#include "service/server/container_limits.h"

#include <mimalloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

// A build with the system's malloc does not have this function.
#pragma weak mi_option_set_default

namespace lanesim::server {

int64_t DefaultCallMemory(int64_t most, const host::ContainerLimits& limits) {
  if (!limits.memory_bytes.has_value()) return most;
  return std::min(most, *limits.memory_bytes / 2);
}

int64_t DescriptorLimit() { return sysconf(_SC_OPEN_MAX); }

void RaiseDescriptorLimit() {
  rlimit limit = {};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

void ReturnFreedMemoryPromptly() {
#if MI_MALLOC_VERSION >= 212
  constexpr mi_option_t kDelay = mi_option_arena_purge_mult;
#else
  constexpr mi_option_t kDelay = mi_option_segment_decommit_delay;
#endif
  if (&mi_option_set_default != nullptr) mi_option_set_default(kDelay, 0);
}

}  // namespace lanesim::server
