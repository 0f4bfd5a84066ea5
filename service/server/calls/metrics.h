// The Prometheus metrics about calls. docs/operations.md lists them. Dashboards
// rely on their names, so never rename one.
//
// Every series is created and looked up once, at the start. Recording still
// takes a lock or an atomic, so do it per call or per slice, not per battle.
// Everything here is thread-safe.

#ifndef LANESIM_SERVICE_SERVER_CALLS_METRICS_H_
#define LANESIM_SERVICE_SERVER_CALLS_METRICS_H_

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"
#include "service/server/calls/method.h"
#include "service/server/calls/tier.h"
#include "sim/batch/sink.h"

namespace lanesim::server {

using Seconds = std::chrono::duration<double>;

// One method's series, under the names that stock gRPC dashboards expect.
class MethodMetrics {
 public:
  MethodMetrics(prometheus::Registry& registry, Method method);

  void Started();
  void Handled(absl::StatusCode code, Seconds taken);

 private:
  static constexpr int kCodeCount = 17;

  prometheus::Counter* started_;
  std::array<prometheus::Counter*, kCodeCount> handled_;
  prometheus::Histogram* seconds_;
  prometheus::Gauge* in_flight_;
};

// The series about the work that calls bring to the pools. A Simulate counts as
// a batch of one battle.
class BatchMetrics {
 public:
  explicit BatchMetrics(prometheus::Registry& registry);

  // Records how long a call waited for its first thread.
  void Dequeued(Tier tier, Seconds waited);
  // Records a batch that is about to play. Each of its battles must later be
  // reported to either Answered or Dropped.
  void Accepted(int64_t decks, int64_t matchups, int64_t battles);
  // Adds battles in flight that belong to no batch, such as those of a run.
  void Expected(int64_t battles);
  void Answered(const batch::Answered& battles);
  // Records accepted battles that will never be answered, as after a cancel.
  void Dropped(int64_t battles);
  void Succeeded(Tier tier, Seconds taken);
  // Counts a call that was cancelled because its client stopped reading.
  void Stalled() { stalled_->Increment(); }

 private:
  prometheus::Counter* wins_a_;
  prometheus::Counter* wins_b_;
  prometheus::Counter* draws_;
  prometheus::Counter* played_;
  prometheus::Counter* known_;
  prometheus::Gauge* battles_in_flight_;
  prometheus::Histogram* decks_;
  prometheus::Histogram* matchups_;
  prometheus::Histogram* battles_;
  prometheus::Counter* stalled_;
  // These are indexed by Tier.
  std::array<prometheus::Histogram*, kTierCount> queue_wait_ = {};
  std::array<prometheus::Histogram*, kTierCount> call_seconds_ = {};
};

class AdmissionMetrics {
 public:
  explicit AdmissionMetrics(prometheus::Registry& registry);

  void SetByteLimit(int64_t bytes) {
    byte_limit_->Set(static_cast<double>(bytes));
  }
  void SetBytes(int64_t bytes) { bytes_->Set(static_cast<double>(bytes)); }
  void SetCalls(Tier tier, int64_t calls);
  void Refused(Tier tier, ResourceKind resource);
  void Evicted(Tier tier, ResourceKind resource);

 private:
  using ByTierAndResource =
      std::array<std::array<prometheus::Counter*, kResourceNames.size()>,
                 kTierCount>;

  prometheus::Gauge* byte_limit_;
  prometheus::Gauge* bytes_;
  std::array<prometheus::Gauge*, kTierCount> calls_ = {};
  ByTierAndResource refused_ = {};
  ByTierAndResource evicted_ = {};
};

struct Metrics {
  explicit Metrics(prometheus::Registry& registry);

  MethodMetrics& of(Method method) {
    return methods[static_cast<size_t>(method)];
  }

  std::vector<MethodMetrics> methods;
  BatchMetrics batches;
  AdmissionMetrics admission;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_METRICS_H_
