// Carries one client's bytes to and from gRPC, through a RequestFilter. gRPC
// has the other end of a local socket pair, and sees plaintext.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_CONNECTION_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_CONNECTION_H_

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "event2/event.h"
#include "service/net/descriptor.h"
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

  // The references must outlive it. `peer` is the client's address, for the
  // log. `on_end` must destroy it, and is only ever called from the loop.
  Connection(event_base& loop, const RelayOptions& options,
             ReceiveBudget& budget, net::Descriptor client, std::string peer,
             std::function<void()> on_end);

  // Takes no new calls, and ends once the open ones have been answered.
  void Drain();

  // It must be called a few times a second. It ends a connection whose client
  // has lost its trust, has never spoken, or does not hang up when told to.
  void Check(Clock::time_point now);

  const RequestFilter& filter() const { return filter_; }
  Clock::time_point last_heard() const { return last_heard_; }

 private:
  void OnClientReady();
  void OnServerReady();
  // Returns false if the connection must end.
  bool PassOn(std::string_view bytes);
  // Sets `server_`, unless the client cannot be served.
  void ConnectToServer();
  bool CanReadClient();
  // Writes what it can, and decides what to wait for next.
  void Advance();
  void End();

  const RelayOptions& options_;
  const std::string peer_;
  RequestFilter filter_;
  Socket client_;
  // It is opened when the client first speaks.
  std::optional<Socket> server_;
  LoopEvent client_ready_;
  LoopEvent server_ready_;
  LoopEvent advance_;
  LoopEvent end_;
  Clock::time_point last_heard_ = Clock::now();
  bool client_has_failed_ = false;
  bool server_has_ended_ = false;
  // When the last byte was written. Closing a socket that still receives makes
  // the kernel reset the connection, which would lose the last answers.
  std::optional<Clock::time_point> finished_at_;
  bool ended_ = false;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_CONNECTION_H_
