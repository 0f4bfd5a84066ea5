// Prints a row for each day of each run. docs/rows.md describes the columns.

#ifndef LANESIM_SERVICE_CLI_ROWS_RUN_ROWS_H_
#define LANESIM_SERVICE_CLI_ROWS_RUN_ROWS_H_

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "service/cli/io/streams.h"
#include "service/cli/rows/cells.h"
#include "service/cli/rows/row.h"
#include "service/cli/rows/row_format.h"
#include "sim/run/bots/bot_run.h"
#include "sim/run/bots/simulation.h"

namespace lanesim::cli {

// Not thread-safe.
class RunRows {
 public:
  RunRows(RowFormat format, const run::Simulation& simulation,
          WriteFunction writer);

  // Prints the simulation's next run. Once a write has failed, every call
  // returns that error.
  absl::Status Add(const run::RunRecord& record);

 private:
  Row row_;
  OutputBuffer out_;
  const uint64_t seed_;
  const SeedSpelling spelling_;
  std::vector<std::string> bots_;
  // The index is a day's `pvp_score`.
  const std::array<std::string, 3> outcomes_;
  int64_t runs_ = 0;
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_ROWS_RUN_ROWS_H_
