// Simulates what accounts earn in a month, for a casual, a regular and a
// devoted player (docs/runs.md).

#ifndef LANESIM_SIM_RUN_BOTS_SCHEDULES_H_
#define LANESIM_SIM_RUN_BOTS_SCHEDULES_H_

#include <cstdint>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/run_report.pb.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// No run is played here. Each one's result is drawn from `final_decks`, the
// last decks of finished runs with their wins, which must not be empty. Returns
// an empty list if the catalog has no `account`. Thread-safe.
std::vector<v1::AccountStats> SimulateAccounts(
    const Rulebook& rules, const std::vector<v1::Deck>& final_decks,
    uint64_t seed);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_SCHEDULES_H_
