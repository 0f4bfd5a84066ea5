// Splits an HTTP/2 byte stream into frames, and writes the few kinds of frame
// that the server adds to one. RFC 9113 defines them.
//
//   while (std::optional<Frame> frame = reader.Next(bytes)) {
//     frame->AppendTo(out);
//   }
//
// After each frame that is passed on in this way, `out` is at a point where any
// other frame may be inserted.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_HTTP2_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_HTTP2_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lanesim::server::http2 {

// The length of the fixed text that a client sends before its first frame.
inline constexpr size_t kPrefaceBytes = 24;
inline constexpr size_t kFrameHeaderBytes = 9;

enum class FrameType : uint8_t {
  kData = 0,
  kHeaders = 1,
  kResetStream = 3,
  kSettings = 4,
  kGoAway = 7,
  kContinuation = 9,
};

enum class ErrorCode : uint8_t { kNone = 0, kRefusedStream = 7, kCancel = 8 };

inline constexpr uint8_t kEndStream = 1;
inline constexpr uint8_t kEndHeaders = 4;

struct Frame {
  bool ends_stream() const {
    return (type == FrameType::kData || type == FrameType::kHeaders) &&
           (flags & kEndStream) != 0;
  }
  void AppendTo(std::string& out) const;

  FrameType type = FrameType::kData;
  uint8_t flags = 0;
  uint32_t stream = 0;
  std::string_view payload{};
  // The encoded CONTINUATION frames that complete a HEADERS frame.
  std::string_view continuations{};
};

// Reads one direction of one connection.
class FrameReader {
 public:
  // The largest size of a frame other than DATA, including its continuations.
  static constexpr size_t kMaxHeldBytes = 128 << 10;

  // Takes the next frame off the front of `input`, or returns nothing once it
  // has used `input` up. The frame is valid until the next call.
  //
  // DATA is never held back: a frame that arrives in pieces is returned as one
  // frame for each piece.
  std::optional<Frame> Next(std::string_view& input);

  // Whether the input broke HTTP/2's framing or exceeded kMaxHeldBytes. If so,
  // Next returns no more frames.
  bool failed() const { return failed_; }

 private:
  bool HoldUpTo(size_t size, std::string_view& input);
  Frame NextData(std::string_view& input);

  // The bytes of the frame that is being read, and of the frames before it in
  // its header block, which take up `held_whole_` bytes.
  std::string held_;
  size_t held_whole_ = 0;
  // The frame that was returned last points into this.
  std::string returned_;
  Frame data_;
  size_t data_left_ = 0;
  bool failed_ = false;
};

// Reads a big-endian number of up to four bytes.
uint32_t ReadNumber(std::string_view bytes);

// Returns the payload length of the encoded frame that `frame` starts with.
inline size_t PayloadBytes(std::string_view frame) {
  return ReadNumber(frame.substr(0, 3));
}

// Returns the size of the HPACK dynamic table that a SETTINGS frame asks for,
// if that is below the default.
std::optional<uint32_t> LoweredTableSize(const Frame& settings);

using HeaderFields = std::vector<std::pair<std::string_view, std::string>>;

// Returns `bytes` as the value of a header whose name ends in "-bin".
std::string BinaryValue(const std::string& bytes);

// Appends a field to a header block, as an HPACK literal, which neither uses
// nor changes the dynamic table.
void AppendField(std::string_view name, std::string_view value,
                 std::string& block);
// Appends a HEADERS frame with `block`, and as many CONTINUATION frames as it
// needs.
void AppendHeaders(uint32_t stream, std::string_view block, bool ends_stream,
                   std::string& out);

// Appends a HEADERS frame that ends `stream`. Its fields are HPACK literals,
// since the dynamic table belongs to gRPC. If the
// peer has just lowered that table's size, the next headers must acknowledge
// it: pass the new size as `table_size`.
void AppendLastHeaders(uint32_t stream, const HeaderFields& fields,
                       std::string& out,
                       std::optional<uint32_t> table_size = std::nullopt);
void AppendReset(uint32_t stream, ErrorCode code, std::string& out);
// Appends a GOAWAY frame, which says that no later stream will be served.
void AppendGoAway(uint32_t last_stream, std::string& out);

}  // namespace lanesim::server::http2

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_HTTP2_H_
