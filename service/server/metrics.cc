#include "service/server/metrics.h"

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "prometheus/family.h"
#include "prometheus/labels.h"
#include "service/server/build_info.h"
#include "sim/engine/inputs.h"

namespace lanesim::server {
namespace {

using ::prometheus::BuildCounter;
using ::prometheus::BuildGauge;
using ::prometheus::BuildHistogram;
using ::prometheus::Labels;
using ::prometheus::Registry;
using Buckets = ::prometheus::Histogram::BucketBoundaries;

// By code, in the spelling of gRPC for Go, which the dashboards were made for.
constexpr std::array kCodeLabels = {"OK",
                                    "Canceled",
                                    "Unknown",
                                    "InvalidArgument",
                                    "DeadlineExceeded",
                                    "NotFound",
                                    "AlreadyExists",
                                    "PermissionDenied",
                                    "ResourceExhausted",
                                    "FailedPrecondition",
                                    "Aborted",
                                    "OutOfRange",
                                    "Unimplemented",
                                    "Internal",
                                    "Unavailable",
                                    "DataLoss",
                                    "Unauthenticated"};

// From one live match to a nightly batch.
Buckets SecondsBuckets() {
  return {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1,
          0.25,   0.5,     1,      2.5,   5,      10,    30,   60,    300};
}

Buckets SizeBuckets() { return {1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}; }

prometheus::Counter* AddCounter(Registry& registry, const char* name,
                                const char* help, const Labels& labels) {
  return &BuildCounter().Name(name).Help(help).Register(registry).Add(labels);
}

prometheus::Gauge* AddGauge(Registry& registry, const char* name,
                            const char* help, const Labels& labels = {}) {
  return &BuildGauge().Name(name).Help(help).Register(registry).Add(labels);
}

prometheus::Histogram* AddHistogram(Registry& registry, const char* name,
                                    const char* help, const Buckets& buckets,
                                    const Labels& labels = {}) {
  return &BuildHistogram().Name(name).Help(help).Register(registry).Add(
      labels, buckets);
}

prometheus::Counter* AddOutcome(Registry& registry, const char* outcome) {
  return AddCounter(registry, "lanesim_battles_total",
                    "Battles played, by outcome.", {{"outcome", outcome}});
}

double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace

MethodMetrics::MethodMetrics(Registry& registry, const std::string& method) {
  Labels labels = {{"grpc_type", "unary"},
                   {"grpc_service", kServiceName},
                   {"grpc_method", method}};
  started_ = AddCounter(registry, "grpc_server_started_total",
                        "Calls that the server began.", labels);
  seconds_ = AddHistogram(registry, "grpc_server_handling_seconds",
                          "Time from a request's arrival to its answer.",
                          SecondsBuckets(), labels);
  in_flight_ = AddGauge(registry, "lanesim_calls_in_flight",
                        "Calls begun and not yet answered.", labels);
  static_assert(kCodeLabels.size() == kCodeCount);
  for (int code = 0; code < kCodeCount; ++code) {
    labels["grpc_code"] = kCodeLabels[code];
    handled_[code] = AddCounter(registry, "grpc_server_handled_total",
                                "Calls that ended, by status code.", labels);
  }
}

Clock::time_point MethodMetrics::Started() {
  started_->Increment();
  in_flight_->Increment();
  return Clock::now();
}

void MethodMetrics::Handled(absl::StatusCode code, Clock::time_point started) {
  seconds_->Observe(SecondsSince(started));
  in_flight_->Decrement();
  handled_[static_cast<int>(code)]->Increment();
}

BatchMetrics::BatchMetrics(Registry& registry)
    : wins_a_(AddOutcome(registry, "a_wins")),
      wins_b_(AddOutcome(registry, "b_wins")),
      draws_(AddOutcome(registry, "draw")),
      battles_in_flight_(AddGauge(registry, "lanesim_battles_in_flight",
                                  "Battles accepted and not yet played.")),
      queue_wait_(AddHistogram(registry, "lanesim_queue_wait_seconds",
                               "Time that a call waited for its first thread.",
                               SecondsBuckets())),
      decks_(AddHistogram(registry, "lanesim_batch_decks",
                          "Decks per accepted batch.", SizeBuckets())),
      matchups_(AddHistogram(registry, "lanesim_batch_matchups",
                             "Matchups per accepted batch.", SizeBuckets())),
      battles_(AddHistogram(registry, "lanesim_batch_battles",
                            "Battles per accepted batch.", SizeBuckets())) {}

void BatchMetrics::Dequeued(Clock::time_point started) {
  queue_wait_->Observe(SecondsSince(started));
}

void BatchMetrics::Accepted(int64_t decks, int64_t matchups, int64_t battles) {
  decks_->Observe(static_cast<double>(decks));
  matchups_->Observe(static_cast<double>(matchups));
  battles_->Observe(static_cast<double>(battles));
  battles_in_flight_->Increment(static_cast<double>(battles));
}

void BatchMetrics::Played(const batch::Totals& totals) {
  wins_a_->Increment(static_cast<double>(totals.wins_a));
  wins_b_->Increment(static_cast<double>(totals.wins_b));
  draws_->Increment(static_cast<double>(totals.draws));
  battles_in_flight_->Decrement(static_cast<double>(totals.battles()));
}

void BatchMetrics::Dropped(int64_t battles) {
  battles_in_flight_->Decrement(static_cast<double>(battles));
}

Metrics::Metrics(const std::string& catalog_version, int threads)
    : registry(std::make_shared<Registry>()),
      batch_simulate(*registry, "BatchSimulate"),
      simulate(*registry, "Simulate"),
      verify_replay(*registry, "VerifyReplay"),
      get_catalog(*registry, "GetCatalog"),
      batches(*registry) {
  AddGauge(*registry, "lanesim_threads", "Threads that play battles.")
      ->Set(threads);
  AddGauge(*registry, "lanesim_build_info",
           "Always 1; the labels give the release and its rules version.",
           {{"version", std::string(Release())},
            {"rules_version", std::to_string(engine::kRulesVersion)}})
      ->Set(1);
  AddGauge(*registry, "lanesim_catalog_info",
           "Always 1; the label gives the version of the catalog in use.",
           {{"catalog_version", catalog_version}})
      ->Set(1);
}

}  // namespace lanesim::server
