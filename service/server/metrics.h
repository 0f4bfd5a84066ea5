// What /metrics exports. docs/api.md lists the series; dashboards rely on their
// names, so add to them and rename nothing.
//
// Every series exists from the start, and is looked up only then. Recording
// still takes a lock or an atomic: do it per call or per slice, not per battle.
// Everything here is thread-safe.

#ifndef LANESIM_SERVICE_SERVER_METRICS_H_
#define LANESIM_SERVICE_SERVER_METRICS_H_

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"
#include "sim/batch/sink.h"

namespace lanesim::server {

using Clock = std::chrono::steady_clock;

inline constexpr char kServiceName[] = "lanesim.v1.BattleService";

// One unary method's series, under the names that stock gRPC dashboards expect.
class MethodMetrics {
 public:
  MethodMetrics(prometheus::Registry& registry, const std::string& method);

  // Returns the time, for Handled.
  Clock::time_point Started();
  void Handled(absl::StatusCode code, Clock::time_point started);

 private:
  static constexpr int kCodeCount = 17;

  prometheus::Counter* started_;
  std::array<prometheus::Counter*, kCodeCount> handled_;
  prometheus::Histogram* seconds_;
  prometheus::Gauge* in_flight_;
};

// The work that calls bring to the executor. A Simulate is a batch of one.
class BatchMetrics {
 public:
  explicit BatchMetrics(prometheus::Registry& registry);

  // A thread took up a call that had arrived at `started`.
  void Dequeued(Clock::time_point started);
  // A batch is about to play. Each of its battles must later be reported as
  // either played or dropped.
  void Accepted(int64_t decks, int64_t matchups, int64_t battles);
  void Played(const batch::Totals& totals);
  void Dropped(int64_t battles);

 private:
  prometheus::Counter* wins_a_;
  prometheus::Counter* wins_b_;
  prometheus::Counter* draws_;
  prometheus::Gauge* battles_in_flight_;
  prometheus::Histogram* queue_wait_;
  prometheus::Histogram* decks_;
  prometheus::Histogram* matchups_;
  prometheus::Histogram* battles_;
};

// All of one server's series.
struct Metrics {
  Metrics(const std::string& catalog_version, int threads);

  const std::shared_ptr<prometheus::Registry> registry;
  MethodMetrics batch_simulate;
  MethodMetrics simulate;
  MethodMetrics verify_replay;
  MethodMetrics get_catalog;
  BatchMetrics batches;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_METRICS_H_
