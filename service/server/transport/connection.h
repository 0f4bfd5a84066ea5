// Carries one client's bytes to and from gRPC, through a RequestFilter. gRPC
// holds the other end of a local socket pair, and sees plaintext. Here and in
// the filter, "server" means that gRPC end.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_CONNECTION_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_CONNECTION_H_

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "event2/event.h"
#include "service/net/handles.h"
#include "service/server/transport/loop_event.h"
#include "service/server/transport/receive_budget.h"
#include "service/server/transport/relay_options.h"
#include "service/server/transport/request_filter.h"
#include "service/server/transport/socket.h"

namespace lanesim::server {

// Only the thread of its loop may use it. Destroying it closes the connection
// at once, and the calls that are still open then end as UNAVAILABLE.
class Connection {
 public:
  using Clock = std::chrono::steady_clock;

  // The referenced objects must outlive the connection. `peer` is the client's
  // address. `on_end` must destroy the connection, and is only ever called from
  // the loop.
  Connection(event_base& loop, const RelayOptions& options,
             ReceiveBudget& budget, net::FileDescriptor client,
             std::string peer, std::function<void()> on_end);

  // Stops accepting calls, and ends the connection once the open ones have been
  // answered.
  void Drain();

  // Call this a few times a second. It ends the connection if the client's
  // certificate is no longer trusted, if a new client stays silent for too
  // long, or if the client keeps its end open after the server's last byte.
  void Check(Clock::time_point now);

  const RequestFilter& filter() const { return filter_; }
  Clock::time_point last_heard() const { return last_heard_; }

 private:
  void OnClientReady();
  void OnServerReady();
  // Returns false if the connection must end.
  bool PassOn(std::string_view bytes);
  // Opens the socket pair to gRPC. On failure, `server_` stays empty.
  void ConnectToServer();
  bool CanReadClient();
  // Writes what it can, and decides what to wait for next.
  void Advance();
  void End();

  const RelayOptions& options_;
  const std::string peer_;
  RequestFilter filter_;
  Socket client_;
  // The socket to gRPC is opened when the client sends its first bytes.
  std::optional<Socket> server_;
  LoopEvent client_ready_;
  LoopEvent server_ready_;
  LoopEvent advance_;
  LoopEvent end_;
  Clock::time_point last_heard_ = Clock::now();
  bool client_has_failed_ = false;
  bool server_has_ended_ = false;
  // When the last byte was written to the client. The socket stays open a
  // little longer, because closing it while it still receives makes the kernel
  // reset the connection, which would lose the last responses.
  std::optional<Clock::time_point> finished_at_;
  bool ended_ = false;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_CONNECTION_H_
