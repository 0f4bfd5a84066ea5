// The flags that several commands take, so that each means the same everywhere.
// Targets must live as long as the flags.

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

// `--catalog` and `--set`.
struct CatalogOptions {
  std::string path;
  std::vector<std::string> settings;

  absl::StatusOr<std::shared_ptr<const catalog::Catalog>> Load() const;
};

// `--threads`.
struct ThreadOptions {
  // 0 means one per core that the container allows.
  int64_t requested = 0;

  int count() const;
};

// `words` are an enum's values from 1 on, and the first is its default.
Flag EnumFlag(std::string name, const std::string& help,
              const std::vector<std::string>& words, int& target);

Flag CatalogFlag(CatalogOptions& target);
Flag SetFlag(CatalogOptions& target);
Flag ThreadsFlag(ThreadOptions& target);
Flag JsonFlag(bool& target);
Flag ForceFlag(bool& target);
Flag SeedFlag(uint64_t& target,
              const std::string& help = "The source of all chance");

// `flags`, and after them one for each limit of a call.
std::vector<Flag> WithLimitFlags(batch::Limits& target,
                                 std::vector<Flag> flags);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_COMMON_FLAGS_H_
