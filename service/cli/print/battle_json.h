// Prints the result of `lanesim battle --json`.

#ifndef LANESIM_SERVICE_CLI_PRINT_BATTLE_JSON_H_
#define LANESIM_SERVICE_CLI_PRINT_BATTLE_JSON_H_

#include "absl/status/status.h"
#include "service/cli/print/battle_report.h"

namespace lanesim::cli {

// Prints `report` as a v1::BattleOutput on one line. The report's replay is
// moved into that message, since it may be too large to copy.
absl::Status PrintBattleJson(BattleReport&& report);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_BATTLE_JSON_H_
