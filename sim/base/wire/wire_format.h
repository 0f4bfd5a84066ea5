// Reads and writes protobuf's wire format, for code that cannot afford to parse
// or to build a whole message. All functions are thread-safe.
//
//   while (const uint32_t tag = input.ReadTag()) {
//     if (tag == VarintTag(v1::Replay::kFormatVersionFieldNumber)) ...
//     if (!SkipField(input, tag)) ...
//   }
//
// Protobuf keeps some of this in its internal namespace, which may change in
// any release. Only wire_format.cc uses that namespace.

#ifndef LANESIM_SIM_BASE_WIRE_WIRE_FORMAT_H_
#define LANESIM_SIM_BASE_WIRE_WIRE_FORMAT_H_

#include <cstdint>
#include <string_view>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message_lite.h"

namespace lanesim::wire {

// A tag precedes each value. Its low three bits say how the value is encoded,
// and the others hold the field's number.
enum class WireType : uint8_t {
  kVarint = 0,
  kFixed64 = 1,
  kDelimited = 2,
  kFixed32 = 5,
};

constexpr uint64_t FieldNumberOf(uint64_t tag) { return tag >> 3; }
constexpr WireType WireTypeOf(uint64_t tag) {
  return static_cast<WireType>(tag & 7);
}

// Returns the tag of a field that holds an integer, a bool or an enum.
constexpr uint32_t VarintTag(uint32_t field_number) {
  return field_number << 3;
}

// Returns the tag of a field that holds a message, a string or a packed list.
constexpr uint32_t DelimitedTag(uint32_t field_number) {
  return field_number << 3 | static_cast<uint32_t>(WireType::kDelimited);
}

// Returns the tag with which protobuf writes `field`.
uint32_t TagOf(const google::protobuf::FieldDescriptor& field);

// Skips the value that follows `tag`. Returns false if it is malformed.
bool SkipField(google::protobuf::io::CodedInputStream& input, uint32_t tag);

// Reads a length, and merges that many bytes into `message`. Returns false if
// they are malformed.
bool ReadMessage(google::protobuf::io::CodedInputStream& input,
                 google::protobuf::MessageLite& message);

// Writes a tag and `value` at `out`, which needs room for 15 bytes, and returns
// the end of what it wrote. A negative int32 or int64 converts correctly.
inline uint8_t* WriteVarintField(uint32_t field_number, uint64_t value,
                                 uint8_t* out) {
  using ::google::protobuf::io::CodedOutputStream;
  return CodedOutputStream::WriteVarint64ToArray(
      value, CodedOutputStream::WriteTagToArray(VarintTag(field_number), out));
}

// Removes a varint from the front of `bytes`. Returns false if it is malformed.
inline bool TakeVarint(std::string_view& bytes, uint64_t& value) {
  value = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const uint64_t byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return true;
  }
  return false;
}

// Removes the value that follows `tag` from the front of `bytes`. A varint goes
// into `number`. Any other value goes into `payload`, and its size into
// `number`. Returns false if the value is malformed, or is a group.
inline bool TakeValue(uint64_t tag, std::string_view& bytes, uint64_t& number,
                      std::string_view& payload) {
  switch (WireTypeOf(tag)) {
    case WireType::kVarint:
      return TakeVarint(bytes, number);
    case WireType::kDelimited:
      if (!TakeVarint(bytes, number)) return false;
      break;
    case WireType::kFixed64:
      number = sizeof(uint64_t);
      break;
    case WireType::kFixed32:
      number = sizeof(uint32_t);
      break;
    default:
      return false;
  }
  if (number > bytes.size()) return false;
  payload = bytes.substr(0, number);
  bytes.remove_prefix(number);
  return true;
}

}  // namespace lanesim::wire

#endif  // LANESIM_SIM_BASE_WIRE_WIRE_FORMAT_H_
