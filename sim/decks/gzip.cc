#include "sim/decks/gzip.h"

#include <zlib.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"

namespace lanesim::decks {
namespace {

// Returns the size of the contents, and appends them to `out` unless it is
// null. An error gives only the cause.
absl::StatusOr<int64_t> Inflate(std::string_view bytes, int64_t max_bytes,
                                std::string* out) {
  // Adding 16 asks for gzip's header and checksum, in place of zlib's.
  constexpr int kWindowBits = MAX_WBITS + 16;
  z_stream stream = {};
  if (inflateInit2(&stream, kWindowBits) != Z_OK)
    return absl::InternalError("zlib could not start");
  const absl::Cleanup end = [&stream] { inflateEnd(&stream); };
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = static_cast<uInt>(bytes.size());

  std::array<char, 1 << 16> block;
  for (int64_t size = 0;;) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    const int result = inflate(&stream, Z_NO_FLUSH);
    const size_t count = block.size() - stream.avail_out;
    size += static_cast<int64_t>(count);
    if (size > max_bytes) {
      return absl::InvalidArgumentError(
          absl::StrCat("is longer than the limit of ", max_bytes,
                       " bytes once its gzip compression is undone"));
    }
    if (out != nullptr) out->append(block.data(), count);
    if (result == Z_OK) continue;
    if (result == Z_BUF_ERROR)
      return absl::InvalidArgumentError("is a gzip file that was cut off");
    if (result != Z_STREAM_END) {
      return absl::InvalidArgumentError(
          absl::StrCat("is a damaged gzip file: ",
                       stream.msg != nullptr ? stream.msg : zError(result)));
    }
    const std::string_view rest = bytes.substr(bytes.size() - stream.avail_in);
    // As gzip does, this ignores zeros that fill a last block.
    if (rest.find_first_not_of('\0') == std::string_view::npos) return size;
    if (!IsGzip(rest)) {
      return absl::InvalidArgumentError(
          "is a damaged gzip file: other data follows its compressed part");
    }
    inflateReset(&stream);
  }
}

}  // namespace

bool IsGzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

absl::StatusOr<std::string> Gunzip(std::string_view bytes,
                                   std::string_view name, int64_t max_bytes) {
  // The first pass keeps nothing, so a file past the limit takes no memory.
  absl::StatusOr<int64_t> size = Inflate(bytes, max_bytes, nullptr);
  std::string contents;
  if (size.ok()) {
    contents.reserve(*size);
    size = Inflate(bytes, max_bytes, &contents);
  }
  if (size.ok()) return contents;
  return absl::Status(
      size.status().code(),
      absl::StrCat(text::Escape(name), ": ", size.status().message()));
}

}  // namespace lanesim::decks
