#include "service/server/transport/connection.h"

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace lanesim::server {
namespace {

// A connection moves at most this much each way before the next has its turn.
using ReadBuffer = std::array<char, 4 * Socket::kMinReadBytes>;
// The rest of a request that has room moves in pieces of up to this size. Each
// piece wakes gRPC's thread, which may have to wait for a core.
constexpr int kMaxPieceBytes = 1 << 20;

// Reading from gRPC waits until the client has taken everything, so only the
// filter's own answers to a client that does not read can pile up this high.
constexpr size_t kMaxUnsentBytes = 4 * sizeof(ReadBuffer);

// How long a new client may stay silent, or take for its TLS handshake.
constexpr std::chrono::minutes kHandshakeTime(2);
// How long a client has to hang up after the last byte.
constexpr std::chrono::milliseconds kHangUpTime(500);

}  // namespace

Connection::Connection(event_base& loop, const RelayOptions& options,
                       ReceiveBudget& budget, net::FileDescriptor client,
                       std::string peer, std::function<void()> on_end)
    : options_(options),
      peer_(std::move(peer)),
      filter_(budget, peer_,
              [this](const Refusal& refusal) {
                options_.on_refusal(peer_, refusal);
                advance_.Soon();
              }),
      client_(std::move(client), options.tls.get()),
      client_ready_(loop, [this] { OnClientReady(); }),
      server_ready_(loop, [this] { OnServerReady(); }),
      advance_(loop, [this] { Advance(); }),
      end_(loop, std::move(on_end)) {
  Advance();
}

void Connection::Drain() {
  if (!server_.has_value()) {
    End();
  } else if (!finished_at_.has_value()) {
    filter_.Drain();
    Advance();
  }
}

void Connection::Check(Clock::time_point now) {
  const bool is_spent = finished_at_.has_value() &&
                        now - *finished_at_ > kHangUpTime &&
                        client_.IsDelivered();
  if (is_spent || !client_.IsStillTrusted()) {
    End();
  } else if (!server_.has_value() && now - last_heard_ > kHandshakeTime) {
    options_.on_drop(peer_, "the client sent nothing for two minutes");
    End();
  } else {
    if (!filter_.has_open_calls()) filter_.to_client().shrink_to_fit();
    if (filter_.AwaitedBytes() == 0) filter_.to_server().shrink_to_fit();
  }
}

void Connection::OnClientReady() {
  if (CanReadClient()) {
    std::array<char, kMaxPieceBytes> buffer;
    const size_t wanted = std::min<size_t>(
        sizeof(ReadBuffer) + filter_.AwaitedBytes(), buffer.size());
    const std::optional<size_t> size = client_.Read({buffer.data(), wanted});
    if (!size.has_value() || !PassOn({buffer.data(), *size})) End();
  }
  Advance();
}

bool Connection::PassOn(std::string_view bytes) {
  if (bytes.empty() || server_has_ended_ || client_has_failed_) return true;
  last_heard_ = Clock::now();
  if (!server_.has_value()) ConnectToServer();
  if (!server_.has_value()) return false;
  if (!filter_.FromClient(bytes, last_heard_)) {
    options_.on_drop(peer_,
                     "the client does not speak HTTP/2 as gRPC needs it, or "
                     "sent over 64 KiB of headers");
    // gRPC now closes its end. Its SETTINGS frame still reaches the client,
    // which can tell from it that it has the wrong port or the wrong TLS
    // setting.
    client_has_failed_ = true;
    server_->EndWriting();
  }
  return true;
}

void Connection::OnServerReady() {
  if (server_.has_value() && filter_.to_client().empty()) {
    ReadBuffer buffer;
    const std::optional<size_t> size = server_->Read(buffer);
    if (!size.has_value() || !filter_.FromServer({buffer.data(), *size}))
      server_has_ended_ = true;
  }
  Advance();
}

void Connection::ConnectToServer() {
  // The authorities may have changed since the handshake began.
  if (!client_.IsStillTrusted()) return;
  filter_.set_certificate_name(client_.ClientName());
  std::array<int, 2> ends;
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0,
                 ends.data()) != 0) {
    options_.on_drop(peer_, std::generic_category().message(errno));
    return;
  }
  // The kernel may allow less, which only makes the pieces smaller.
  setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &kMaxPieceBytes,
             sizeof kMaxPieceBytes);
  server_.emplace(net::FileDescriptor(ends[0]));
  options_.serve(net::FileDescriptor(ends[1]));
}

bool Connection::CanReadClient() {
  return !ended_ && filter_.to_server().empty() &&
         filter_.to_client().size() < kMaxUnsentBytes;
}

void Connection::Advance() {
  std::string& to_client = filter_.to_client();
  std::string& to_server = filter_.to_server();
  if (finished_at_.has_value()) to_client.clear();
  if (ended_ || !client_.Write(to_client)) {
    End();
    return;
  }
  if (filter_.draining() && !filter_.has_open_calls()) server_has_ended_ = true;
  // If gRPC has closed its end, what it wrote before is still to be read.
  if (server_has_ended_ || (server_.has_value() && !server_->Write(to_server)))
    to_server.clear();

  if (server_has_ended_ && to_client.empty() && !finished_at_.has_value()) {
    finished_at_ = Clock::now();
    // nginx fails a complete response if it finds the connection closed right
    // behind it. So a client that has made calls is left to hang up first.
    if (!filter_.has_had_calls()) client_.EndWriting();
  }
  client_ready_.Watch(
      client_.descriptor(), CanReadClient(),
      !to_client.empty() || (CanReadClient() && client_.read_waits_to_write()));
  if (server_.has_value()) {
    server_ready_.Watch(server_->descriptor(),
                        !server_has_ended_ && to_client.empty(),
                        !to_server.empty());
  }
}

void Connection::End() {
  if (std::exchange(ended_, true)) return;
  if (!client_.tls_error().empty())
    options_.on_drop(peer_, "TLS: " + client_.tls_error());
  end_.Soon();
}

}  // namespace lanesim::server
