// The work of a method that runs on the executor, apart from gRPC.

#ifndef LANESIM_SERVICE_SERVER_HANDLER_H_
#define LANESIM_SERVICE_SERVER_HANDLER_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "service/server/metrics.h"
#include "service/server/options.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/catalog/catalog.h"

namespace lanesim::server {

// What all calls share. Whatever it refers to must outlive the gRPC server.
struct Backend {
  const Options& options;
  std::shared_ptr<const catalog::Catalog> catalog;
  batch::Executor& executor;
  Metrics& metrics;
};

struct Reply {
  // Encoded.
  absl::StatusOr<std::string> response;
  // The limit in bytes, if the call failed only for the size of its response.
  std::optional<int64_t> exceeded_limit{};
};

using Respond = std::function<void(Reply)>;

// Runs as a task of the executor, and keeps no reference to the encoded
// `request`. It either calls `respond` and returns null, or returns a job that
// calls it when it ends, which may be before the handler has returned.
using Handler = std::shared_ptr<batch::Job> (*)(const Backend& backend,
                                                std::string_view request,
                                                const Respond& respond);

// The handlers of BatchSimulate, Simulate and VerifyReplay.
std::shared_ptr<batch::Job> HandleBatchSimulate(const Backend& backend,
                                                std::string_view request,
                                                const Respond& respond);
std::shared_ptr<batch::Job> HandleSimulate(const Backend& backend,
                                           std::string_view request,
                                           const Respond& respond);
std::shared_ptr<batch::Job> HandleVerifyReplay(const Backend& backend,
                                               std::string_view request,
                                               const Respond& respond);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_HANDLER_H_
