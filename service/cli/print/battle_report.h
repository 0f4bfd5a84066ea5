// Holds what `lanesim battle` found, and prints it as text or JSON.

#ifndef LANESIM_SERVICE_CLI_PRINT_BATTLE_REPORT_H_
#define LANESIM_SERVICE_CLI_PRINT_BATTLE_REPORT_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/batch/odds.h"
#include "sim/meta/what_if/flips.h"

namespace lanesim::cli {

struct BattleReport {
  std::string Text() const;

  uint64_t seed() const { return request.matchups(0).seed(); }

  std::string catalog_version;
  // The request has two decks and one matchup. The matchup's count is
  // `--count`, or 0 for a single battle.
  v1::BatchSimulateRequest request;
  batch::BothLeaders leaders;
  // A single battle's replay, unless the battle is too long to record.
  std::optional<v1::Replay> replay;
  // The changes that would flip a single battle. It has no search otherwise.
  meta::BattleFlips flips;
  // The odds over `--count` seeds, unless no chance is involved.
  std::optional<batch::Odds> odds;
};

// Prints `report` for `--json`, as a v1::BattleOutput on one line. The report's
// replay is moved into that message, since it may be too large to copy.
absl::Status PrintBattleJson(BattleReport&& report);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_BATTLE_REPORT_H_
