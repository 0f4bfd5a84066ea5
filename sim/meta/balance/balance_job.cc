#include "sim/meta/balance/balance_job.h"

#include <utility>

#include "sim/base/status_macros.h"
#include "sim/meta/report/run_stats.h"
#include "sim/run/bots/simulation.h"
#include "sim/run/rulebook.h"

namespace lanesim::meta {

RunsFunction LocalRuns(std::shared_ptr<batch::Executor> executor) {
  return [executor = std::move(executor)](
             const std::shared_ptr<const catalog::Catalog>& catalog,
             const v1::SimulateRunsRequest& request)
             -> absl::StatusOr<v1::SimulateRunsResponse> {
    ASSIGN_OR_RETURN(const auto rules, run::Rulebook::Create(catalog));
    RunStats stats;
    ASSIGN_OR_RETURN(const auto simulation,
                     run::Simulation::Create(
                         rules, request,
                         {.on_run = std::bind_front(&RunStats::Add, &stats)}));
    RETURN_IF_ERROR(simulation->Run(*executor));
    v1::SimulateRunsResponse response;
    *response.mutable_report() = stats.Report(*simulation);
    for (const v1::Deck* ghost : simulation->pool().All())
      *response.add_ghosts() = *ghost;
    return response;
  };
}

}  // namespace lanesim::meta
