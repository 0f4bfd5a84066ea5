// The handler of BattleService's method Odds.

#include <memory>
#include <utility>

#include "absl/status/statusor.h"
#include "lanesim/v1/odds.pb.h"
#include "service/server/calls/choose_catalog.h"
#include "service/server/calls/handler.h"
#include "service/server/calls/prepared_call.h"
#include "sim/base/status_macros.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/odds/odds_job.h"

namespace lanesim::server {

absl::StatusOr<PreparedCall> Serve(const v1::OddsRequest& request,
                                   const HandlerContext& context) {
  ASSIGN_OR_RETURN(
      const ChosenCatalog chosen,
      ChooseCatalog(request.catalog_version(), /*economy_version=*/"",
                    request.catalog_changes(), context));
  ASSIGN_OR_RETURN(const auto job,
                   odds::OddsJob::Create(chosen.catalog, request,
                                         context.options.limits.max_battles));
  return PreparedCall{
      .catalog_version = chosen.catalog->version(),
      .take_response = [job] { return job->response().SerializeAsString(); },
      .sink_bytes = job->most_bytes() + chosen.bytes,
      .start =
          [job](batch::Executor& executor, batch::JobHooks hooks) {
            job->Start(executor, std::move(hooks));
            return std::shared_ptr<batch::Job>(job);
          },
      .expected_battles = job->most_battles()};
}

}  // namespace lanesim::server
