// The state that all the calls of one server share: options, metrics, admission
// control, catalogs and thread pools.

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
#include "service/server/calls/call_origin.h"
#include "service/server/calls/caller_table.h"
#include "service/server/calls/catalog_set.h"
#include "service/server/calls/fair_pool.h"
#include "service/server/calls/metrics.h"
#include "service/server/calls/tier.h"
#include "sim/batch/executor.h"

namespace lanesim::server {

// Describes a finished call for the log. The views are valid only during the
// call to CallEnvironment::log.
struct CallRecord {
  std::string_view method;
  const CallOrigin& origin;
  // The status message may quote the client's text.
  absl::Status status;
  // The tier that the call was in when it ended.
  Tier tier = Tier::kLive;
  // This is empty if the call failed before its request had been handled.
  std::string_view catalog_version;
  int64_t battles = 0;
  std::chrono::duration<double> duration{};
};

// What calls need from the rest of the server, and what tests replace. The
// functions are called from any thread, and must not block.
struct CallEnvironment {
  std::function<std::shared_ptr<const CatalogSet>()> catalogs;
  std::function<std::shared_ptr<const CallerTable>()> callers;
  std::function<void(const CallRecord&)> log;
  // The clock that decides when a task's turn is over, and what it has cost.
  std::function<std::chrono::steady_clock::time_point()> now =
      std::chrono::steady_clock::now;
  // The two thread pools, which have the same number of threads. See tier.h.
  std::unique_ptr<batch::Executor> live;
  std::unique_ptr<batch::Executor> bulk;
};

// The runtime must outlive every call, and `registry` must outlive the runtime.
struct CallRuntime {
  CallRuntime(const CallOptions& call_options, prometheus::Registry& registry,
              CallEnvironment call_environment)
      : options(call_options),
        metrics(registry),
        admission(options.capacity, call_environment.bulk->threads(),
                  metrics.admission, call_environment.callers),
        live_pool(*call_environment.live, /*yields=*/false),
        bulk_pool(*call_environment.bulk, /*yields=*/true),
        environment(std::move(call_environment)) {}
  CallRuntime(const CallRuntime&) = delete;
  CallRuntime& operator=(const CallRuntime&) = delete;

  const CallOptions options;
  Metrics metrics;
  Admission admission;
  FairPool live_pool;
  // Its yielding lets a thread that woke for a live call have the core now,
  // rather than milliseconds later when a time slice ends.
  FairPool bulk_pool;
  // This is the last member so that it is destroyed first: its pools wait for
  // their tasks, which still use the other members.
  const CallEnvironment environment;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CALL_RUNTIME_H_
