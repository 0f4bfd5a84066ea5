// Reads the limits on this process, and fits it to them: CPU and memory from
// its cgroups (v2 or v1), and open files. All functions are thread-safe.

#ifndef LANESIM_SERVICE_SERVER_CONTAINER_LIMITS_H_
#define LANESIM_SERVICE_SERVER_CONTAINER_LIMITS_H_

#include <cstdint>
#include <optional>
#include <string>

namespace lanesim::server {

// Each field is the tightest limit of the process's cgroup and its ancestors.
struct ContainerLimits {
  std::optional<double> cores{};
  std::optional<int64_t> memory_bytes{};
};

// `root` is prefixed to every path, for tests. A limit that cannot be read
// counts as no limit.
ContainerLimits ReadContainerLimits(const std::string& root = "");

// Returns the number of whole cores in the CPU quota: at least 1, and no more
// than the process's affinity allows. It rounds down because the kernel pauses
// a whole process that exceeds its quota, live calls included.
int DefaultThreads(const ContainerLimits& limits = ReadContainerLimits());

// Returns half the memory limit, but no more than `most`.
int64_t DefaultCallMemory(
    int64_t most, const ContainerLimits& limits = ReadContainerLimits());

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
