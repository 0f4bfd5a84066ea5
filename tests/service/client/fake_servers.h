// Fake servers behind a round robin, with no network. They play real battles
// and encode them as a server does. Their clock moves only during Wait.

#ifndef LANESIM_TESTS_SERVICE_CLIENT_FAKE_SERVERS_H_
#define LANESIM_TESTS_SERVICE_CLIENT_FAKE_SERVERS_H_

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/stream_transport.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/limits.h"
#include "sim/batch/plan.h"
#include "sim/batch/steps.h"
#include "sim/batch/stream_encoder.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/catalog.h"

namespace lanesim::client {

using Events = std::deque<StreamTransport::Event>;

struct FakeServer {
  std::shared_ptr<const catalog::Catalog> catalog = catalog::BuiltIn();
  batch::Limits limits;
  // The time that each event takes. The server's streams take turns.
  StreamTransport::Time pace = std::chrono::milliseconds(1);
  // If set, this may change a stream's events before they are delivered.
  std::function<void(Events&)> tamper;

  std::vector<v1::StreamBatchRequest> requests;
  std::vector<StreamTransport::Time> asked_at;
  StreamTransport::Time free_at{0};
};

class FakeServers final : public StreamTransport {
 public:
  explicit FakeServers(int count) : servers(count) {}

  std::string name() const override { return "the fakes"; }
  Time Now() override { return now; }

  int64_t Open(const google::protobuf::MessageLite& message) override {
    v1::StreamBatchRequest request;
    request.CheckTypeAndMergeFrom(message);
    const auto place = opened % servers.size();
    FakeServer& server = servers[place];
    server.requests.push_back(request);
    server.asked_at.push_back(now);
    Events events = Play(server, request);
    if (server.tamper) server.tamper(events);
    for (Event& event : events) {
      event.stream = opened;
      event.peer = std::to_string(place);
    }
    Schedule(open_[opened] = {&server, std::move(events)});
    return opened++;
  }

  void Close(int64_t stream) override {
    EXPECT_EQ(open_.erase(stream), 1);
    ++closed;
  }

  std::optional<Event> Wait(Time until) override {
    const auto next = std::ranges::min_element(
        open_, {}, [](const auto& entry) { return entry.second.due; });
    if (next == open_.end() || next->second.due > until) {
      now = std::max(now, until);
      return std::nullopt;
    }
    Stream& stream = next->second;
    now = std::max(now, stream.due);
    Event event = std::move(stream.events.front());
    stream.events.pop_front();
    if (event.message.has_value()) {
      bytes_sent += std::ssize(*event.message);
      Schedule(stream);
    } else {
      open_.erase(next);
    }
    return event;
  }

  int64_t open_count() const { return std::ssize(open_); }

  std::vector<FakeServer> servers;
  Time now{0};
  int64_t opened = 0;
  int64_t closed = 0;
  int64_t bytes_sent = 0;

 private:
  struct Stream {
    FakeServer* server = nullptr;
    // If the last event is not an end, the stream falls silent after it.
    Events events;
    Time due{0};
  };

  struct Collector final : batch::StreamOutput {
    void Send(std::string message) override {
      events.push_back({.message = std::move(message)});
    }
    bool full() const override { return false; }

    Events events;
  };

  void Schedule(Stream& stream) const {
    Time& free_at = stream.server->free_at;
    stream.due = stream.events.empty()
                     ? Time::max()
                     : free_at = std::max(free_at, now) + stream.server->pace;
  }

  Events Play(const FakeServer& server, const v1::StreamBatchRequest& request) {
    const auto plan =
        batch::Plan::Create(server.catalog, request.batch(), server.limits,
                            {.range = batch::BatchRange::Of(request)});
    if (!plan.ok())
      return {{.status = plan.status(),
               .too_large = absl::IsResourceExhausted(plan.status())}};
    Collector collector;
    batch::StreamEncoder encoder(**plan, collector);
    encoder.Begin();
    const absl::Status status = batch::RunJob(*executor_, *plan, encoder);
    if (status.ok()) collector.Send(encoder.Take());
    collector.events.push_back({.status = status});
    return std::move(collector.events);
  }

  const std::unique_ptr<batch::Executor> executor_ = batch::MakeTbbExecutor(1);
  std::map<int64_t, Stream> open_;
};

}  // namespace lanesim::client

#endif  // LANESIM_TESTS_SERVICE_CLIENT_FAKE_SERVERS_H_
