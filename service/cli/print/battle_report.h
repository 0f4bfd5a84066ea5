// Holds what `lanesim battle` found, and prints it as text or JSON.

#ifndef LANESIM_SERVICE_CLI_PRINT_BATTLE_REPORT_H_
#define LANESIM_SERVICE_CLI_PRINT_BATTLE_REPORT_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/odds.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/meta/what_if/flips.h"
#include "sim/odds/both_leaders.h"
#include "sim/odds/seed_range.h"

namespace lanesim::cli {

struct BattleReport {
  std::string Text() const;

  uint64_t seed() const { return request.matchups(0).seed(); }

  std::string catalog_version;
  // The request has two decks and one matchup. The matchup's count is
  // `--count`, or 0 without that flag.
  v1::BatchSimulateRequest request;
  // This is true if the report tells one battle, and false if it is about odds.
  bool single = true;
  odds::BothLeaders leaders;
  // A single battle's replay, unless the battle is too long to record.
  std::optional<v1::Replay> replay;
  // The changes that would flip a single battle. It has no search otherwise.
  meta::BattleFlips flips;
  // The odds over `--count` seeds, unless no chance is involved.
  std::optional<odds::SeedRange> range;
  // The odds over every seed, if they were found.
  std::optional<v1::OddsResponse> overall_odds;
};

// Prints `report` for `--json`, as a v1::BattleOutput on one line. The report's
// replay is moved into that message, since it may be too large to copy.
absl::Status PrintBattleJson(BattleReport&& report);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_BATTLE_REPORT_H_
