// Defines the flags that several commands take, so that each means the same
// everywhere. A `target` must outlive its flags.

#ifndef LANESIM_SERVICE_CLI_FLAGS_COMMON_FLAGS_H_
#define LANESIM_SERVICE_CLI_FLAGS_COMMON_FLAGS_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "service/cli/flags/command.h"
#include "sim/batch/limits.h"
#include "sim/catalog/catalog.h"

namespace lanesim::cli {

// The most bytes that a protobuf message can have.
inline constexpr int64_t kMaxMessageBytes = (int64_t{1} << 31) - 1;

// Holds the values of `--catalog` and `--set`.
struct CatalogOptions {
  std::string path;
  std::vector<std::string> settings;

  absl::StatusOr<std::shared_ptr<const catalog::Catalog>> Load() const;
};

// Holds the value of `--threads`.
struct ThreadOptions {
  // 0 means one per core that the container allows.
  int64_t requested = 0;

  int count() const;
};

// Makes a flag that takes one of `words`, and stores its position, counted from
// 1. The help names the first word as the default.
Flag EnumFlag(std::string name, const std::string& help,
              const std::vector<std::string>& words, int& target);

// Returns `--catalog` and `--set`.
FlagList CatalogFlags(CatalogOptions& target);
Flag ThreadsFlag(ThreadOptions& target);
Flag JsonFlag(bool& target);
Flag ForceFlag(bool& target);
Flag SeedFlag(uint64_t& target,
              const std::string& help = "The seed of all random draws");

// Returns a flag for each limit on a request.
FlagList LimitFlags(batch::Limits& target);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_COMMON_FLAGS_H_
