// What accounts earn in a month, for a few ways of playing. Thread-safe.

#ifndef LANESIM_SIM_RUN_BOTS_SCHEDULES_H_
#define LANESIM_SIM_RUN_BOTS_SCHEDULES_H_

#include <cstdint>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/run_report.pb.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// Each run that an account starts turns out as one of `endings`, the last decks
// of runs with their wins, of which there is at least one. Empty if the catalog
// has no `account`.
std::vector<v1::AccountStats> SimulateAccounts(
    const Rulebook& rules, const std::vector<v1::Deck>& final_decks,
    uint64_t seed);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_SCHEDULES_H_
