#include "service/server/transport/header_reader.h"

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "service/net/trailers.h"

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

bool ListsGzip(std::string_view encodings) {
  return absl::c_any_of(
      absl::StrSplit(absl::string_view(encodings.data(), encodings.size()),
                     ','),
      [](absl::string_view encoding) {
        return absl::StripAsciiWhitespace(encoding) == "gzip";
      });
}

void KeepField(std::string_view name, std::string_view value,
               RequestHeaders& read) {
  if (name == net::kCallerHeader) {
    read.caller = value;
  } else if (name == net::kPriorityHeader) {
    read.priority = value;
  } else if (name == net::kRequestIdHeader) {
    read.request_id = value;
  } else if (name == "grpc-encoding") {
    read.encoding = value;
  } else if (name == "grpc-accept-encoding" && ListsGzip(value)) {
    read.accepts_gzip = true;
  }
}

}  // namespace

HeaderReader::HeaderReader() {
  nghttp2_hd_inflater* inflater = nullptr;
  nghttp2_hd_inflate_new(&inflater);
  inflater_.reset(inflater);
}

std::optional<RequestHeaders> HeaderReader::Read(const Frame& headers) {
  const std::optional<std::string_view> first = FirstFragment(headers);
  if (!first.has_value()) return std::nullopt;
  RequestHeaders read;
  read.block = *first;
  for (std::string_view rest = headers.continuations; !rest.empty();) {
    const std::string_view fragment =
        rest.substr(kFrameHeaderBytes, PayloadBytes(rest));
    rest.remove_prefix(kFrameHeaderBytes + fragment.size());
    read.block += fragment;
  }
  if (!Inflate(read)) return std::nullopt;
  nghttp2_hd_inflate_end_headers(inflater_.get());
  return read;
}

bool HeaderReader::Inflate(RequestHeaders& read) {
  constexpr size_t kBytesPerField = 32;
  for (std::string_view rest = read.block;;) {
    nghttp2_nv field;
    int found = 0;
    const ssize_t used = nghttp2_hd_inflate_hd2(
        inflater_.get(), &field, &found,
        reinterpret_cast<const uint8_t*>(rest.data()), rest.size(),
        /*in_final=*/1);
    if (used < 0) return false;
    rest.remove_prefix(used);
    if ((found & NGHTTP2_HD_INFLATE_EMIT) == 0) return true;
    read.bytes += field.namelen + field.valuelen + kBytesPerField;
    const std::string_view name = AsText(field.name, field.namelen);
    const std::string_view value = AsText(field.value, field.valuelen);
    if (name == ":path") {
      if (read.path.has_value()) return false;
      read.path = value;
    } else if (!value.empty() && read.bytes <= RequestHeaders::kMaxBytes) {
      KeepField(name, value, read);
    }
  }
}

}  // namespace lanesim::server::http2
