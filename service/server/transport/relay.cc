#include "service/server/transport/relay.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <cstdint>
#include <list>
#include <memory>
#include <string>
#include <thread>
#include <tuple>
#include <utility>

#include "absl/status/status.h"
#include "event2/event.h"
#include "service/net/handles.h"
#include "service/server/transport/connection.h"
#include "service/server/transport/listen_socket.h"
#include "service/server/transport/loop_event.h"
#include "service/server/transport/receive_budget.h"

namespace lanesim::server {
namespace {

using Loop = net::Owned<event_base, event_base_free>;

constexpr std::chrono::milliseconds kCheckPeriod(250);

// Sets the same two options that gRPC gives the sockets that it accepts.
void SetTcpOptions(int socket, std::chrono::milliseconds stall_timeout) {
  constexpr int kOn = 1;
  const int unacknowledged_ms = static_cast<int>(
      std::clamp<int64_t>(stall_timeout.count(), 20'000, INT_MAX));
  setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &kOn, sizeof kOn);
  setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &unacknowledged_ms,
             sizeof unacknowledged_ms);
}

class RunningRelay final : public Relay {
 public:
  RunningRelay(Loop loop, net::FileDescriptor listening,
               net::FileDescriptor close_signal, RelayOptions options)
      : loop_(std::move(loop)),
        listening_(std::move(listening)),
        close_signal_(std::move(close_signal)),
        options_(std::move(options)),
        budget_(options_.limits),
        thread_([this] { Run(); }) {}

  ~RunningRelay() override { Close({}); }

  void Close(std::chrono::milliseconds grace) override {
    if (!thread_.joinable()) return;
    grace_ = grace;
    eventfd_write(close_signal_.get(), 1);
    thread_.join();
  }

 private:
  void Run() {
    sigset_t signals;
    sigfillset(&signals);
    // The thread blocks every signal but faults. This also keeps a write to a
    // closed socket from raising SIGPIPE.
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL})
      sigdelset(&signals, fault);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);

    close_requested_.Watch(close_signal_.get(), true, false);
    Check();
    event_base_dispatch(loop_.get());
    connections_.clear();
  }

  void Accept() {
    sockaddr_storage peer = {};
    socklen_t size = sizeof peer;
    net::FileDescriptor client(accept4(listening_.get(),
                                       reinterpret_cast<sockaddr*>(&peer),
                                       &size, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (!client.is_open()) {
      // With no descriptor left, the listening socket would stay ready and the
      // loop would spin. So stop watching it until the next check.
      if (errno == EMFILE || errno == ENFILE)
        client_waiting_.Watch(listening_.get(), false, false);
      return;
    }
    std::string name = AddressOf(peer).ToString();
    if (std::ssize(connections_) >= options_.max_connections &&
        !DropIdleConnection()) {
      options_.on_drop(name,
                       "every connection that the server can hold is busy");
      return;
    }
    SetTcpOptions(client.get(), options_.stall_timeout);
    const auto entry = connections_.emplace(connections_.end());
    *entry = std::make_unique<Connection>(*loop_, options_, budget_,
                                          std::move(client), std::move(name),
                                          [this, entry] { Remove(entry); });
  }

  // Closes the connection that has been idle longest, if any is idle.
  // Connections that never made a call go first, so that a flood of sockets
  // does not push out real clients.
  bool DropIdleConnection() {
    const auto idlest = std::ranges::min_element(
        connections_, {}, [](const std::unique_ptr<Connection>& connection) {
          return std::tuple(connection->filter().has_open_calls(),
                            connection->filter().has_had_calls(),
                            connection->last_heard());
        });
    if ((*idlest)->filter().has_open_calls()) return false;
    connections_.erase(idlest);
    return true;
  }

  void Remove(std::list<std::unique_ptr<Connection>>::iterator entry) {
    connections_.erase(entry);
    StopIfDrained();
  }

  void Check() {
    const Connection::Clock::time_point now = Connection::Clock::now();
    for (const auto& connection : connections_) connection->Check(now);
    client_waiting_.Watch(listening_.get(), listening_.is_open(), false);
    check_due_.After(kCheckPeriod);
  }

  void Drain() {
    close_requested_.Watch(close_signal_.get(), false, false);
    client_waiting_.Watch(listening_.get(), false, false);
    listening_ = net::FileDescriptor();
    for (const auto& connection : connections_) connection->Drain();
    grace_over_.After(grace_);
    StopIfDrained();
  }

  void StopIfDrained() {
    if (!listening_.is_open() && connections_.empty())
      event_base_loopbreak(loop_.get());
  }

  const Loop loop_;
  net::FileDescriptor listening_;
  const net::FileDescriptor close_signal_;
  const RelayOptions options_;
  ReceiveBudget budget_;
  std::list<std::unique_ptr<Connection>> connections_;
  LoopEvent client_waiting_{*loop_, [this] { Accept(); }};
  LoopEvent check_due_{*loop_, [this] { Check(); }};
  LoopEvent close_requested_{*loop_, [this] { Drain(); }};
  LoopEvent grace_over_{*loop_, [this] { event_base_loopbreak(loop_.get()); }};
  std::atomic<std::chrono::milliseconds> grace_;
  std::thread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Relay>> Relay::Start(
    net::FileDescriptor listening, RelayOptions options) {
  Loop loop(event_base_new());
  net::FileDescriptor close_signal(eventfd(0, EFD_CLOEXEC));
  if (loop == nullptr || !close_signal.is_open())
    return absl::UnavailableError("no file descriptor is left");
  return std::make_unique<RunningRelay>(std::move(loop), std::move(listening),
                                        std::move(close_signal),
                                        std::move(options));
}

}  // namespace lanesim::server
