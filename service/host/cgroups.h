// Reads the limits on this process's CPU and memory from its cgroups (v2 or
// v1). All functions are thread-safe.

#ifndef LANESIM_SERVICE_HOST_CGROUPS_H_
#define LANESIM_SERVICE_HOST_CGROUPS_H_

#include <cstdint>
#include <optional>
#include <string>

namespace lanesim::host {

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

// The most threads that a user may ask for.
inline constexpr int kMaxThreads = 1024;

}  // namespace lanesim::host

#endif  // LANESIM_SERVICE_HOST_CGROUPS_H_
