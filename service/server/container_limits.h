// What this process may use of the machine, by its control groups (v2 or v1).
// All functions are thread-safe.

#ifndef LANESIM_SERVICE_SERVER_CONTAINER_LIMITS_H_
#define LANESIM_SERVICE_SERVER_CONTAINER_LIMITS_H_

#include <cstdint>
#include <optional>
#include <string>

namespace lanesim::server {

// Each is the tightest limit of the process's group and of those above it.
struct ContainerLimits {
  std::optional<double> cores{};
  std::optional<int64_t> memory_bytes{};
};

// `root` is put before every path. What cannot be read is no limit.
ContainerLimits ReadContainerLimits(const std::string& root = "");

// The whole cores of the quota, at least 1, and no more than the process's
// affinity allows. It rounds down because a process that overruns its quota is
// paused as a whole, live calls included.
int DefaultThreads(const ContainerLimits& limits = ReadContainerLimits());

// Half the memory limit, and at most `most`.
int64_t DefaultCallMemory(
    int64_t most, const ContainerLimits& limits = ReadContainerLimits());

// How many file descriptors the process may have open.
int64_t DescriptorLimit();
// Raises that limit as far as the process may. The usual 1,024 is meant for
// programs that still use select().
void RaiseDescriptorLimit();

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CONTAINER_LIMITS_H_
