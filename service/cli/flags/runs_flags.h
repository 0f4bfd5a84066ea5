// The flags that say which runs to play, and against whom.

#ifndef LANESIM_SERVICE_CLI_FLAGS_RUNS_FLAGS_H_
#define LANESIM_SERVICE_CLI_FLAGS_RUNS_FLAGS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/cli/flags/command.h"
#include "sim/catalog/catalog.h"

namespace lanesim::cli {

struct BotRunOptions {
  // Reads the files of ghosts and builds the request. Ghosts that are skipped
  // are logged.
  absl::StatusOr<v1::SimulateRunsRequest> Load(const catalog::Catalog& catalog,
                                               uint64_t seed) const;

  int64_t count = 0;
  std::vector<std::string> bots;
  std::vector<std::string> ghosts;
  int64_t ghosts_per_day = 0;
};

// Returns the flags for the bots and the ghosts. Each command has its own flag
// for `count`. `target` must outlive the flags.
FlagList BotRunFlags(BotRunOptions& target);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_FLAGS_RUNS_FLAGS_H_
