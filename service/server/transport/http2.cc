#include "service/server/transport/http2.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"

namespace lanesim::server::http2 {
namespace {

constexpr uint32_t kStreamMask = 0x7FFFFFFF;

void AppendNumber(uint32_t number, int bytes, std::string& out) {
  while (bytes-- > 0) out += static_cast<char>(number >> (8 * bytes));
}

// Appends an HPACK integer (RFC 7541). Its first byte holds the bits of `kind`,
// and a value of up to `most`.
void AppendHeaderNumber(uint8_t kind, size_t most, size_t number,
                        std::string& out) {
  out += static_cast<char>(kind | std::min(number, most));
  if (number < most) return;
  size_t rest = number - most;
  for (; rest > 0x7F; rest >>= 7) out += static_cast<char>(rest | 0x80);
  out += static_cast<char>(rest);
}

// Appends an HPACK string without Huffman coding.
void AppendLiteral(std::string_view text, std::string& out) {
  AppendHeaderNumber(0, 0x7F, text.size(), out);
  out += text;
}

Frame WithoutPayload(std::string_view header) {
  return {.type = static_cast<FrameType>(header[3]),
          .flags = static_cast<uint8_t>(header[4]),
          .stream = ReadNumber(header.substr(5, 4)) & kStreamMask};
}

bool IsContinued(const Frame& frame) {
  return (frame.type == FrameType::kHeaders ||
          frame.type == FrameType::kContinuation) &&
         (frame.flags & kEndHeaders) == 0;
}

}  // namespace

void Frame::AppendTo(std::string& out) const {
  AppendNumber(payload.size(), 3, out);
  out += static_cast<char>(type);
  out += static_cast<char>(flags);
  AppendNumber(stream, 4, out);
  out += payload;
  out += continuations;
}

std::optional<Frame> FrameReader::Next(std::string_view& input) {
  while (data_left_ == 0) {
    if (failed_ || !HoldUpTo(held_whole_ + kFrameHeaderBytes, input))
      return std::nullopt;
    const std::string_view header = std::string_view(held_).substr(held_whole_);
    const Frame frame = WithoutPayload(header);
    const size_t length = PayloadBytes(header);
    const size_t end = held_whole_ + kFrameHeaderBytes + length;
    failed_ = (held_whole_ > 0) != (frame.type == FrameType::kContinuation) ||
              (frame.type != FrameType::kData && end > kMaxHeldBytes);
    if (failed_) return std::nullopt;

    if (frame.type == FrameType::kData) {
      held_.clear();
      if (length == 0) return frame;
      data_ = frame;
      data_left_ = length;
    } else if (!HoldUpTo(end, input)) {
      return std::nullopt;
    } else if (IsContinued(frame)) {
      held_whole_ = end;
    } else {
      returned_.swap(held_);
      held_.clear();
      held_whole_ = 0;
      const std::string_view bytes = returned_;
      Frame first = WithoutPayload(bytes);
      first.payload = bytes.substr(kFrameHeaderBytes, PayloadBytes(bytes));
      first.continuations =
          bytes.substr(kFrameHeaderBytes + first.payload.size());
      return first;
    }
  }
  if (input.empty()) return std::nullopt;
  return NextData(input);
}

bool FrameReader::HoldUpTo(size_t size, std::string_view& input) {
  if (held_.size() >= size) return true;
  const std::string_view taken = input.substr(0, size - held_.size());
  held_ += taken;
  input.remove_prefix(taken.size());
  return held_.size() == size;
}

Frame FrameReader::NextData(std::string_view& input) {
  Frame piece = data_;
  piece.payload = input.substr(0, data_left_);
  input.remove_prefix(piece.payload.size());
  data_left_ -= piece.payload.size();
  if (data_left_ > 0) piece.flags &= ~kEndStream;
  return piece;
}

uint32_t ReadNumber(std::string_view bytes) {
  uint32_t number = 0;
  for (const char byte : bytes)
    number = number << 8 | static_cast<uint8_t>(byte);
  return number;
}

std::optional<uint32_t> LoweredTableSize(const Frame& settings) {
  constexpr size_t kSettingBytes = 6;
  constexpr uint32_t kTableSizeId = 1;
  constexpr uint32_t kFirstSize = 4096;
  uint32_t size = kFirstSize;
  for (std::string_view rest = settings.payload; rest.size() >= kSettingBytes;
       rest.remove_prefix(kSettingBytes)) {
    if (ReadNumber(rest.substr(0, 2)) == kTableSizeId)
      size = std::min(size, ReadNumber(rest.substr(2, 4)));
  }
  return size < kFirstSize ? std::optional(size) : std::nullopt;
}

std::string BinaryValue(const std::string& bytes) {
  std::string value = absl::Base64Escape(bytes);
  // gRPC's protocol asks senders to leave out the padding.
  while (value.ends_with('=')) value.pop_back();
  return value;
}

void AppendField(std::string_view name, std::string_view value,
                 std::string& block) {
  // This byte announces a field with a new name, which is not to be indexed.
  block += '\0';
  AppendLiteral(name, block);
  AppendLiteral(value, block);
}

void AppendHeaders(uint32_t stream, std::string_view block, bool ends_stream,
                   std::string& out) {
  // Every peer accepts frames of this size.
  constexpr size_t kMaxPayloadBytes = 16 << 10;
  Frame frame = {.type = FrameType::kHeaders, .stream = stream};
  if (ends_stream) frame.flags = kEndStream;
  while (block.size() > kMaxPayloadBytes) {
    frame.payload = block.substr(0, kMaxPayloadBytes);
    frame.AppendTo(out);
    block.remove_prefix(kMaxPayloadBytes);
    frame = {.type = FrameType::kContinuation, .stream = stream};
  }
  frame.flags |= kEndHeaders;
  frame.payload = block;
  frame.AppendTo(out);
}

void AppendLastHeaders(uint32_t stream, const HeaderFields& fields,
                       std::string& out, std::optional<uint32_t> table_size) {
  std::string block;
  if (table_size.has_value())
    AppendHeaderNumber(0x20, 0x1F, *table_size, block);
  for (const auto& [name, value] : fields) AppendField(name, value, block);
  AppendHeaders(stream, block, /*ends_stream=*/true, out);
}

void AppendReset(uint32_t stream, ErrorCode code, std::string& out) {
  std::string payload;
  AppendNumber(static_cast<uint32_t>(code), 4, payload);
  Frame{FrameType::kResetStream, 0, stream, payload}.AppendTo(out);
}

void AppendGoAway(uint32_t last_stream, std::string& out) {
  std::string payload;
  AppendNumber(last_stream, 4, payload);
  AppendNumber(static_cast<uint32_t>(ErrorCode::kNone), 4, payload);
  Frame{FrameType::kGoAway, 0, 0, payload}.AppendTo(out);
}

}  // namespace lanesim::server::http2
