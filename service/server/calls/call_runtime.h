// What all the calls of one server share.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CALL_RUNTIME_H_
#define LANESIM_SERVICE_SERVER_CALLS_CALL_RUNTIME_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "prometheus/registry.h"
#include "service/server/calls/admission.h"
#include "service/server/calls/call_options.h"
#include "service/server/calls/catalog_set.h"
#include "service/server/calls/metrics.h"
#include "service/server/calls/tier.h"
#include "sim/batch/executor.h"

namespace lanesim::server {

// A call that has ended, for the log. The views last only while it is logged.
struct CallRecord {
  std::string_view method;
  // The caller's own text, of any length and not always UTF-8. May be empty.
  std::string_view request_id;
  // Its message may quote the caller too.
  absl::Status status;
  // The last that it had.
  Tier tier = Tier::kLive;
  // Empty if it did not get so far.
  std::string_view catalog_version;
  int64_t battles = 0;
  std::chrono::duration<double> duration{};
};

// Any thread may call the functions, which must not wait.
struct CallEnvironment {
  std::function<std::shared_ptr<const CatalogSet>()> catalogs;
  std::function<void(const CallRecord&)> log;
  // The clock that ends a task's turn.
  std::function<std::chrono::steady_clock::time_point()> now =
      std::chrono::steady_clock::now;
  std::unique_ptr<batch::Executor> live;
  // It has as many threads as `live`.
  std::unique_ptr<batch::Executor> bulk;
};

// It must outlive every call, and `registry` must outlive it.
struct CallRuntime {
  CallRuntime(const CallOptions& call_options, prometheus::Registry& registry,
              CallEnvironment call_environment)
      : options(call_options),
        metrics(registry),
        admission(options.capacity, call_environment.bulk->threads(),
                  metrics.admission),
        environment(std::move(call_environment)) {}
  CallRuntime(const CallRuntime&) = delete;
  CallRuntime& operator=(const CallRuntime&) = delete;

  const CallOptions options;
  Metrics metrics;
  Admission admission;
  // Last, so that its executors wait for their tasks while the rest is there.
  const CallEnvironment environment;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CALL_RUNTIME_H_
