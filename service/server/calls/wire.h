// Takes protobuf's wire format apart, without allocating. Each function takes
// from the front of `bytes`, and returns false if they are malformed.

#ifndef LANESIM_SERVICE_SERVER_CALLS_WIRE_H_
#define LANESIM_SERVICE_SERVER_CALLS_WIRE_H_

#include <cstdint>
#include <string_view>

#include "google/protobuf/wire_format_lite.h"

namespace lanesim::server {

using Wire = ::google::protobuf::internal::WireFormatLite;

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

// Takes the value that follows `tag`: a varint into `number`, and any other
// into `payload`, with its size in `number`.
inline bool TakeValue(uint32_t tag, std::string_view& bytes, uint64_t& number,
                      std::string_view& payload) {
  switch (Wire::GetTagWireType(tag)) {
    case Wire::WIRETYPE_VARINT:
      return TakeVarint(bytes, number);
    case Wire::WIRETYPE_LENGTH_DELIMITED:
      if (!TakeVarint(bytes, number)) return false;
      break;
    case Wire::WIRETYPE_FIXED64:
      number = Wire::kFixed64Size;
      break;
    case Wire::WIRETYPE_FIXED32:
      number = Wire::kFixed32Size;
      break;
    default:
      return false;
  }
  if (number > bytes.size()) return false;
  payload = bytes.substr(0, number);
  bytes.remove_prefix(number);
  return true;
}

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_WIRE_H_
