#include "service/server/transport/header_reader.h"

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace lanesim::server::http2 {
namespace {

std::string_view AsText(const uint8_t* bytes, size_t size) {
  return {reinterpret_cast<const char*>(bytes), size};
}

// Returns the payload of a HEADERS frame without its padding and its priority.
std::optional<std::string_view> FirstFragment(const Frame& headers) {
  constexpr size_t kPriorityBytes = 5;
  const bool padded = (headers.flags & NGHTTP2_FLAG_PADDED) != 0;
  const size_t before =
      (padded ? 1 : 0) +
      ((headers.flags & NGHTTP2_FLAG_PRIORITY) != 0 ? kPriorityBytes : 0);
  const size_t after = padded ? ReadNumber(headers.payload.substr(0, 1)) : 0;
  if (before + after > headers.payload.size()) return std::nullopt;
  return headers.payload.substr(before,
                                headers.payload.size() - before - after);
}

}  // namespace

HeaderReader::HeaderReader() {
  nghttp2_hd_inflater* inflater = nullptr;
  nghttp2_hd_inflate_new(&inflater);
  inflater_.reset(inflater);
}

std::optional<RequestHeaders> HeaderReader::Read(const Frame& headers) {
  RequestHeaders read;
  std::string_view rest = headers.continuations;
  const std::optional<std::string_view> first = FirstFragment(headers);
  if (!first.has_value() || !Inflate(*first, rest.empty(), read))
    return std::nullopt;
  while (!rest.empty()) {
    const std::string_view fragment =
        rest.substr(kFrameHeaderBytes, PayloadBytes(rest));
    rest.remove_prefix(kFrameHeaderBytes + fragment.size());
    if (!Inflate(fragment, rest.empty(), read)) return std::nullopt;
  }
  nghttp2_hd_inflate_end_headers(inflater_.get());
  return read;
}

bool HeaderReader::Inflate(std::string_view fragment, bool is_last,
                           RequestHeaders& read) {
  constexpr size_t kBytesPerField = 32;
  while (true) {
    nghttp2_nv field;
    int found = 0;
    const ssize_t used = nghttp2_hd_inflate_hd2(
        inflater_.get(), &field, &found,
        reinterpret_cast<const uint8_t*>(fragment.data()), fragment.size(),
        is_last ? 1 : 0);
    if (used < 0) return false;
    fragment.remove_prefix(used);
    if ((found & NGHTTP2_HD_INFLATE_EMIT) == 0) return true;
    read.bytes += field.namelen + field.valuelen + kBytesPerField;
    if (AsText(field.name, field.namelen) != ":path") continue;
    if (read.path.has_value()) return false;
    read.path = AsText(field.value, field.valuelen);
  }
}

}  // namespace lanesim::server::http2
