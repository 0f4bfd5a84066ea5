#include "service/host/cgroups.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sim/batch/executor.h"

namespace lanesim::host {
namespace {

using Words = std::vector<std::string>;

bool Lists(const std::string& list, const std::string& item) {
  return absl::c_linear_search(Words(absl::StrSplit(list, ',')), item);
}

// Returns the process's cgroup under a v1 controller, or under v2 if
// `controller` is empty. The lines have the form ID:CONTROLLERS:PATH.
std::filesystem::path OwnGroup(const std::string& root,
                               const std::string& controller) {
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const Words parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() == 3 && Lists(parts[1], controller)) return parts[2];
  }
  return {};
}

std::string UnescapeMountPath(const std::string& path) {
  return absl::StrReplaceAll(path, {{"\\040", " "}, {"\\134", "\\"}});
}

// Returns the folders of the process's cgroup and of each mounted ancestor. The
// lines have the form ID PARENT DEVICE TOP MOUNT_POINT ... - TYPE SOURCE
// OPTIONS.
std::vector<std::filesystem::path> GroupFolders(const std::string& root,
                                                const std::string& controller) {
  const std::filesystem::path group = OwnGroup(root, controller);
  std::vector<std::filesystem::path> folders;
  std::ifstream mounts(root + "/proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    const Words words = absl::StrSplit(line, ' ');
    if (words.size() < 10) continue;
    const std::string& type = words[words.size() - 3];
    if (controller.empty()
            ? type != "cgroup2"
            : type != "cgroup" || !Lists(words.back(), controller)) {
      continue;
    }
    const std::filesystem::path below =
        group.lexically_relative(UnescapeMountPath(words[3]));
    if (below.empty() || *below.begin() == "..") continue;
    folders.emplace_back(root + UnescapeMountPath(words[4]));
    for (const auto& step : below) folders.push_back(folders.back() / step);
  }
  return folders;
}

// The kernel writes "max" or -1 where there is no limit.
std::optional<int64_t> ReadLimit(const std::filesystem::path& file) {
  int64_t number = 0;
  if (std::ifstream(file) >> number && number > 0) return number;
  return std::nullopt;
}

template <typename Number>
void Tighten(std::optional<Number>& limit, std::optional<Number> other) {
  if (other.has_value()) limit = std::min(limit.value_or(*other), *other);
}

std::optional<double> Cores(int64_t quota, int64_t period) {
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<double>(quota) / static_cast<double>(period);
}

}  // namespace

ContainerLimits ReadContainerLimits(const std::string& root) {
  ContainerLimits limits;
  for (const auto& folder : GroupFolders(root, "")) {
    int64_t quota = 0;
    int64_t period = 0;
    std::ifstream(folder / "cpu.max") >> quota >> period;
    Tighten(limits.cores, Cores(quota, period));
    Tighten(limits.memory_bytes, ReadLimit(folder / "memory.max"));
  }
  for (const auto& folder : GroupFolders(root, "cpu")) {
    Tighten(limits.cores,
            Cores(ReadLimit(folder / "cpu.cfs_quota_us").value_or(0),
                  ReadLimit(folder / "cpu.cfs_period_us").value_or(0)));
  }
  for (const auto& folder : GroupFolders(root, "memory"))
    Tighten(limits.memory_bytes, ReadLimit(folder / "memory.limit_in_bytes"));
  return limits;
}

int DefaultThreads(const ContainerLimits& limits) {
  const double usable = batch::DefaultThreadCount();
  return static_cast<int>(
      std::clamp(limits.cores.value_or(usable), 1.0, usable));
}

}  // namespace lanesim::host
