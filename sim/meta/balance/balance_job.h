// Says what the solver is to do, and where it plays.

#ifndef LANESIM_SIM_META_BALANCE_BALANCE_JOB_H_
#define LANESIM_SIM_META_BALANCE_BALANCE_JOB_H_

#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/balance.pb.h"
#include "lanesim/v1/estimate.pb.h"
#include "lanesim/v1/meta_part.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/meta/balance/goals.h"
#include "sim/meta/batch_runner.h"

namespace lanesim::meta {

struct BalanceJob {
  std::shared_ptr<const catalog::Catalog> catalog;
  Goals goals;
  // `study` has the rules, the seed, the bands and the verdict's budget, from
  // which the size of every other sample follows. If its ladder has decks, they
  // are used in place of bots' ghosts.
  v1::MetaJob study;
  // `runs` has the bots, the ghosts to keep for each day, and the verdict's
  // number of runs.
  v1::SimulateRunsRequest runs;
  int most_rounds = 0;
  // Counts the decks of `study`, or else the ghosts of `runs`, that were
  // refitted.
  v1::LaneRefits refits = {};
};

// Has bots play runs with that catalog, and returns the report and the ghosts.
using RunsFunction = std::function<absl::StatusOr<v1::SimulateRunsResponse>(
    const std::shared_ptr<const catalog::Catalog>&, v1::SimulateRunsRequest)>;

struct BalanceHooks {
  BatchRunner runner;
  RunsFunction play_runs;
  // If set, this is told what the solver turns to, as in "round 2: measuring".
  std::function<void(const std::string&)> on_stage = nullptr;
  // If set, this gets the search's state after each round. An error ends it.
  std::function<absl::Status(const v1::BalanceProgress&)> on_round = nullptr;
};

// Returns a function that plays runs in this process.
RunsFunction LocalRuns(std::shared_ptr<batch::Executor> executor);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_BALANCE_JOB_H_
