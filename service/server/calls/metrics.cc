#include "service/server/calls/metrics.h"

#include <array>
#include <cstddef>
#include <cstdint>

#include "prometheus/labels.h"
#include "service/server/calls/add_metric.h"

namespace lanesim::server {
namespace {

using ::prometheus::Labels;
using ::prometheus::Registry;
using Buckets = ::prometheus::Histogram::BucketBoundaries;

// The labels are indexed by status code. They are spelled as in gRPC for Go,
// which the stock dashboards were made for.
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

// The buckets range from one live match to a nightly batch.
Buckets SecondsBuckets() {
  return {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1,
          0.25,   0.5,     1,      2.5,   5,      10,    30,   60,    300};
}

Buckets SizeBuckets() { return {1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}; }

prometheus::Counter* AddOutcome(Registry& registry, const char* outcome) {
  return AddCounter(registry, "lanesim_battles_total",
                    "Battles answered, whether played or known, by outcome.",
                    {{"outcome", outcome}});
}

}  // namespace

MethodMetrics::MethodMetrics(Registry& registry, Method method) {
  Labels labels = {
      {"grpc_type", method == Method::kStreamBatch ? "server_stream" : "unary"},
      {"grpc_service", ServiceNameOf(method)},
      {"grpc_method", NameOf(method)}};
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

void MethodMetrics::Started() {
  started_->Increment();
  in_flight_->Increment();
}

void MethodMetrics::Handled(absl::StatusCode code, Seconds taken) {
  seconds_->Observe(taken.count());
  in_flight_->Decrement();
  handled_[static_cast<int>(code)]->Increment();
}

BatchMetrics::BatchMetrics(Registry& registry)
    : wins_a_(AddOutcome(registry, "a_wins")),
      wins_b_(AddOutcome(registry, "b_wins")),
      draws_(AddOutcome(registry, "draw")),
      played_(AddCounter(registry, "lanesim_played_battles_total",
                         "Battles played in full.")),
      known_(AddCounter(registry, "lanesim_known_battles_total",
                        "Battles not played, since their result was known.")),
      battles_in_flight_(AddGauge(registry, "lanesim_battles_in_flight",
                                  "Battles accepted and not yet answered.")),
      decks_(AddHistogram(registry, "lanesim_batch_decks",
                          "Decks per accepted batch.", SizeBuckets())),
      matchups_(AddHistogram(registry, "lanesim_batch_matchups",
                             "Matchups per accepted batch.", SizeBuckets())),
      battles_(AddHistogram(registry, "lanesim_batch_battles",
                            "Battles per accepted batch.", SizeBuckets())),
      stalled_(
          AddCounter(registry, "lanesim_stalled_calls_total",
                     "Calls cancelled because their caller stopped reading.")) {
  for (size_t tier = 0; tier < kTierCount; ++tier) {
    const Labels labels = {{"tier", kTierNames[tier]}};
    call_seconds_[tier] = AddHistogram(
        registry, "lanesim_call_seconds",
        "Time from arrival to answer, of the calls that succeeded.",
        SecondsBuckets(), labels);
    queue_wait_[tier] =
        AddHistogram(registry, "lanesim_queue_wait_seconds",
                     "Time that a call waited for its first thread.",
                     SecondsBuckets(), labels);
  }
}

void BatchMetrics::Dequeued(Tier tier, Seconds waited) {
  queue_wait_[static_cast<size_t>(tier)]->Observe(waited.count());
}

void BatchMetrics::Succeeded(Tier tier, Seconds taken) {
  call_seconds_[static_cast<size_t>(tier)]->Observe(taken.count());
}

void BatchMetrics::Accepted(int64_t decks, int64_t matchups, int64_t battles) {
  decks_->Observe(static_cast<double>(decks));
  matchups_->Observe(static_cast<double>(matchups));
  battles_->Observe(static_cast<double>(battles));
  Expected(battles);
}

void BatchMetrics::Expected(int64_t battles) {
  battles_in_flight_->Increment(static_cast<double>(battles));
}

void BatchMetrics::Answered(const batch::Answered& battles) {
  wins_a_->Increment(static_cast<double>(battles.wins_a));
  wins_b_->Increment(static_cast<double>(battles.wins_b));
  draws_->Increment(static_cast<double>(battles.draws));
  played_->Increment(static_cast<double>(battles.played()));
  known_->Increment(static_cast<double>(battles.known));
  battles_in_flight_->Decrement(static_cast<double>(battles.battles()));
}

void BatchMetrics::Dropped(int64_t battles) {
  battles_in_flight_->Decrement(static_cast<double>(battles));
}

AdmissionMetrics::AdmissionMetrics(Registry& registry)
    : byte_limit_(AddGauge(registry, "lanesim_reserved_bytes_limit",
                           "The memory that calls may reserve.")),
      bytes_(AddGauge(registry, "lanesim_reserved_bytes",
                      "The memory that calls have reserved.")) {
  for (size_t tier = 0; tier < kTierCount; ++tier) {
    calls_[tier] = AddGauge(registry, "lanesim_admitted_calls",
                            "Calls that were admitted and have work left.",
                            {{"tier", kTierNames[tier]}});
    for (size_t reason = 0; reason < kResourceNames.size(); ++reason) {
      const Labels labels = {{"tier", kTierNames[tier]},
                             {"reason", kResourceNames[reason]}};
      refused_[tier][reason] = AddCounter(
          registry, "lanesim_refused_calls_total",
          "Calls refused because the server was busy, by what it was short of.",
          labels);
      if (static_cast<ResourceKind>(reason) == ResourceKind::kBattles) continue;
      evicted_[tier][reason] = AddCounter(
          registry, "lanesim_evicted_calls_total",
          "Calls ended to make room for another, by what it was short of.",
          labels);
    }
  }
}

void AdmissionMetrics::SetCalls(Tier tier, int64_t calls) {
  calls_[static_cast<size_t>(tier)]->Set(static_cast<double>(calls));
}

void AdmissionMetrics::Refused(Tier tier, ResourceKind resource) {
  refused_[static_cast<size_t>(tier)][static_cast<size_t>(resource)]
      ->Increment();
}

void AdmissionMetrics::Evicted(Tier tier, ResourceKind resource) {
  evicted_[static_cast<size_t>(tier)][static_cast<size_t>(resource)]
      ->Increment();
}

Metrics::Metrics(Registry& registry) : batches(registry), admission(registry) {
  for (size_t method = 0; method < kMethodNames.size(); ++method)
    methods.emplace_back(registry, static_cast<Method>(method));
}

}  // namespace lanesim::server
