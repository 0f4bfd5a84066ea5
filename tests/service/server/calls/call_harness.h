// Runs a server's calls without gRPC, on executors that the test chooses.

#ifndef LANESIM_TESTS_SERVICE_SERVER_CALLS_CALL_HARNESS_H_
#define LANESIM_TESTS_SERVICE_SERVER_CALLS_CALL_HARNESS_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "prometheus/registry.h"
#include "service/server/calls/call.h"
#include "service/server/calls/call_runtime.h"
#include "service/server/calls/catalog_set.h"
#include "sim/batch/executor.h"
#include "sim/catalog/builtin.h"

namespace lanesim::server {

struct CallHarness {
  CallHarness(const CallOptions& options, std::unique_ptr<batch::Executor> live,
              std::unique_ptr<batch::Executor> bulk)
      : runtime(options, registry,
                {.catalogs =
                     [this] {
                       const std::scoped_lock lock(mutex);
                       return catalogs;
                     },
                 .callers =
                     [this] {
                       const std::scoped_lock lock(mutex);
                       return callers;
                     },
                 .log =
                     [this](const CallRecord& record) {
                       last_tier = record.tier;
                       last_battles = record.battles;
                     },
                 .now =
                     [this] {
                       return std::chrono::steady_clock::time_point(
                           clock_step *
                           clock_reads.fetch_add(1, std::memory_order_relaxed));
                     },
                 .live = std::move(live),
                 .bulk = std::move(bulk)}) {}

  void SetCatalogs(CatalogSet set) {
    const std::scoped_lock lock(mutex);
    catalogs = std::make_shared<const CatalogSet>(std::move(set));
  }

  void SetCallers(CallerTable table) {
    const std::scoped_lock lock(mutex);
    callers = std::make_shared<const CallerTable>(std::move(table));
  }

  // Returns the sum of a gauge's or a counter's series.
  double Gauge(std::string_view name) const {
    double sum = 0;
    for (const auto& family : registry.Collect()) {
      if (family.name != name) continue;
      for (const auto& series : family.metric)
        sum += series.gauge.value + series.counter.value;
    }
    return sum;
  }

  std::mutex mutex;
  std::shared_ptr<const CatalogSet> catalogs =
      std::make_shared<const CatalogSet>(CatalogSet{{catalog::BuiltIn()}});
  std::shared_ptr<const CallerTable> callers =
      std::make_shared<const CallerTable>();
  std::atomic<Tier> last_tier = Tier::kAnswered;
  std::atomic<int64_t> last_battles = 0;
  // How far the clock moves each time that it is read. At 0 no task pauses.
  std::chrono::microseconds clock_step{0};
  std::atomic<int64_t> clock_reads = 0;
  prometheus::Registry registry;
  CallRuntime runtime;
};

// Starts one call, and acts as its client. The call must have finished before
// this object is destroyed.
class FakeCaller final : private CallTransport {
 public:
  // The transport is full while more than `room` messages have not been taken.
  FakeCaller(CallHarness& harness, Method method, std::string request,
             int room = 1'000'000, CallOrigin origin = {})
      : origin_(std::move(origin)),
        request_(std::move(request)),
        room_(room),
        call_(Call::Start(harness.runtime, method, *this)) {}

  Call& call() { return *call_; }

  bool finished() const {
    const std::scoped_lock lock(mutex_);
    return last_.has_value();
  }

  // Waits for the call's end.
  absl::StatusOr<std::string> WaitForResult() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return last_.has_value(); });
    return last_.value_or(absl::UnknownError(""));
  }

  // Waits for messages and returns them. An empty result means the call has
  // ended.
  std::vector<std::string> TakeMessages() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock,
                  [this] { return last_.has_value() || !messages_.empty(); });
    std::vector<std::string> taken = std::exchange(messages_, {});
    lock.unlock();
    call_->Wake();
    return taken;
  }

 private:
  const CallOrigin& origin() const override { return origin_; }
  int64_t request_size() const override { return std::ssize(request_); }
  absl::StatusOr<std::string_view> JoinRequest() override {
    return std::string_view(request_);
  }
  void DropRequest() override { std::string().swap(request_); }
  void Compress(std::string& /*message*/) override {}
  int64_t unsent_bytes() override { return 0; }
  std::function<void()> ResponseDropper() override {
    return [] {};
  }

  void Send(std::string message) override {
    const std::scoped_lock lock(mutex_);
    messages_.push_back(std::move(message));
    changed_.notify_all();
  }
  bool full() const override {
    const std::scoped_lock lock(mutex_);
    return std::ssize(messages_) > room_;
  }
  void Finish(absl::StatusOr<std::string> last,
              const CallTiming& /*timing*/) override {
    const std::scoped_lock lock(mutex_);
    last_ = std::move(last);
    changed_.notify_all();
  }

  const CallOrigin origin_;
  std::string request_;
  const int room_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::string> messages_;
  std::optional<absl::StatusOr<std::string>> last_;
  const std::shared_ptr<Call> call_;
};

}  // namespace lanesim::server

#endif  // LANESIM_TESTS_SERVICE_SERVER_CALLS_CALL_HARNESS_H_
