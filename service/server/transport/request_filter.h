// Watches the HTTP/2 frames of one connection on their way to and from gRPC,
// and ends the calls that gRPC must not see.
//
// gRPC buffers a whole message before it looks at its size, and when its memory
// runs out it cancels calls of any client. The filter reads the size from the
// five bytes that open each message. If the message is too large, or there is
// no room for it now, the filter resets that one stream towards gRPC and
// answers the client itself. The connection's other calls go on.
//
// The filter also adds a RelayNote to each call's headers.
//
// It touches no socket, and is not thread-safe.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_REQUEST_FILTER_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_REQUEST_FILTER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "service/server/transport/fair_share.h"
#include "service/server/transport/header_reader.h"
#include "service/server/transport/http2.h"
#include "service/server/transport/receive_budget.h"
#include "service/server/transport/refusal.h"

namespace lanesim::server {

class RequestFilter {
 public:
  using Clock = FairShare::Clock;
  using OnRefusal = std::function<void(const Refusal&)>;

  // The most calls that one connection may have open.
  static constexpr int kMaxStreams = 1024;
  // The limit on a message to health or reflection. Those services are built
  // into gRPC, and keep what they are sent without going through admission
  // control.
  static constexpr int64_t kMaxBuiltInMessageBytes = 4 << 10;
  static constexpr size_t kMaxHeaderBytes = http2::RequestHeaders::kMaxBytes;

  // `address` is the client's. `on_refusal` is called once a refusal has been
  // added to the output. Another connection can cause that, by evicting one of
  // this connection's streams from `budget`.
  RequestFilter(ReceiveBudget& budget, std::string address,
                OnRefusal on_refusal);

  // Under mutual TLS, call this before FromClient.
  void set_certificate_name(std::string name) {
    certificate_name_ = std::move(name);
  }

  // These take the next bytes from the client and from gRPC, and add to the
  // output. They return false if the bytes are not HTTP/2, and the connection
  // must then be closed.
  bool FromClient(std::string_view bytes, Clock::time_point now);
  bool FromServer(std::string_view bytes);

  // Lets the open calls finish, and tells the client that later ones were not
  // started, so that it can safely send them elsewhere.
  void Drain();

  // Returns how much is still to come of the messages that have begun.
  int64_t AwaitedBytes() const;

  bool draining() const { return draining_; }
  bool has_open_calls() const { return !streams_.empty(); }
  bool has_had_calls() const { return last_stream_ > 0; }

  // These return the bytes waiting to be sent to each side. The caller erases
  // from the front what it has sent.
  std::string& to_client() { return to_client_; }
  std::string& to_server() { return to_server_; }

 private:
  struct Stream {
    bool is_built_in = false;
    // Whether the method plays in bulk, or the call has said that it can wait.
    bool is_batch = false;
    std::string caller{};
    // The name under which it claims room. A caller's batches and its other
    // calls are two holders, so that the batches cannot use up both shares.
    std::string holder{};
    // This is set only if the client has sent one.
    std::string request_id{};
    // What has arrived of the five bytes that open a message.
    std::string prefix{};
    int64_t message_bytes_left = 0;
    // Once a call's first message is complete, admission control accounts for
    // it. gRPC does not say when it has read a later message, so those count
    // against the budget until the call ends.
    bool has_first_message = false;
    int64_t held_bytes = 0;
    // Where `held_bytes` are claimed, or null.
    FairShare::ClaimSet* room = nullptr;
    int64_t bytes_since_progress = 0;
    bool has_response_headers = false;
  };

  // Returns false if the frame is malformed.
  bool PassHeaders(const http2::Frame& frame, Clock::time_point now);
  Stream NewStream(const http2::RequestHeaders& headers) const;
  void Open(uint32_t id, const http2::RequestHeaders& headers,
            Clock::time_point now);
  void CountData(const http2::Frame& frame, Clock::time_point now);
  bool BeginMessage(uint32_t id, Stream& stream, Clock::time_point now);
  FairShare::ClaimSet& RoomFor(const Stream& stream);
  // Returns a set whose streams are refused when they are evicted.
  FairShare::ClaimSet ClaimsIn(FairShare& share);
  void RefuseForRoom(uint32_t id);
  void Refuse(uint32_t id, Refusal refusal);
  void Reset(uint32_t id, http2::ErrorCode code_for_client);
  static void ReleaseRequest(uint32_t id, Stream& stream);
  void Forget(uint32_t id);
  // Returns the buffer for the filter's own frames to the client. They are held
  // back until gRPC has sent its SETTINGS, which must be the first frame.
  std::string& OwnFrames() {
    return has_settings_ ? to_client_ : early_frames_;
  }

  const int64_t max_message_bytes_;
  const std::string address_;
  std::string certificate_name_;
  const OnRefusal on_refusal_;
  FairShare::ClaimSet open_calls_;
  FairShare::ClaimSet reflection_calls_;
  FairShare::ClaimSet small_requests_;
  FairShare::ClaimSet small_batches_;
  FairShare::ClaimSet steps_;
  FairShare::ClaimSet large_requests_;
  http2::HeaderReader headers_;
  http2::FrameReader client_frames_;
  http2::FrameReader server_frames_;
  size_t preface_left_ = http2::kPrefaceBytes;
  std::map<uint32_t, Stream> streams_;
  uint32_t last_stream_ = 0;
  // The last stream ID that a GOAWAY promised to serve. It must never rise.
  uint32_t last_promised_ = UINT32_MAX;
  // The HPACK table size that the client has asked for, until gRPC's next
  // headers acknowledge it.
  std::optional<uint32_t> lowered_table_size_;
  bool has_settings_ = false;
  bool draining_ = false;
  std::string to_client_;
  std::string to_server_;
  std::string early_frames_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_REQUEST_FILTER_H_
