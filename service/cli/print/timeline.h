// Formats a recorded battle for the terminal. The replay must have just been
// recorded, or have been verified. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_TIMELINE_H_
#define LANESIM_SERVICE_CLI_PRINT_TIMELINE_H_

#include <string>
#include <vector>

#include "lanesim/v1/replay.pb.h"
#include "sim/describe/sources.h"
#include "sim/describe/summary.h"

namespace lanesim::cli {

// Returns the events, with the tables below before and after them.
std::string TimelineText(const v1::Replay& replay);

using OwnerSummaries = std::vector<describe::OwnerSummary>;

// Lists each unit's lane, stats and any pool.
std::string StartTable(const v1::BattleState& start,
                       const OwnerSummaries& owners);

// Lists each unit's attacks, damage and healing.
std::string UnitTotalsTable(const OwnerSummaries& owners);

// These list each side's sources, each unit's describe::Counters, and each
// order's outcome. They open with a blank line, or are empty if they would have
// no row.
std::string SourcesTable(const std::vector<describe::SourceTotals>& sources);
std::string CountersTables(const OwnerSummaries& owners);
std::string OrdersTable(const v1::Replay& replay);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_TIMELINE_H_
