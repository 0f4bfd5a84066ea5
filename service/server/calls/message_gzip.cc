#include "service/server/calls/message_gzip.h"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/error.pb.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/fiber/thread_cached.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"

namespace lanesim::server {
namespace {

// Compressing or inflating this much takes at most about half a millisecond.
constexpr size_t kGzipStepBytes = 64 << 10;

// ISA-L's first level gives the sizes of zlib's in a sixth of the time.
class Compressor {
 public:
  void Begin() {
    isal_deflate_init(&stream_);
    stream_.gzip_flag = IGZIP_GZIP;
    stream_.level = 1;
    stream_.level_buf = tables_.data();
    stream_.level_buf_size = tables_.size();
  }

  void Add(std::string_view piece, bool is_last, std::string& gzip) {
    stream_.next_in =
        reinterpret_cast<uint8_t*>(const_cast<char*>(piece.data()));
    stream_.avail_in = piece.size();
    stream_.end_of_stream = is_last ? 1 : 0;
    // It returns once it has used up either the input or the room for output.
    // It fails only on settings that are wrong.
    do {
      stream_.next_out = reinterpret_cast<uint8_t*>(output_.data());
      stream_.avail_out = output_.size();
      isal_deflate(&stream_);
      gzip.append(output_.data(), output_.size() - stream_.avail_out);
    } while (stream_.avail_in > 0 ||
             (is_last && stream_.internal_state.state != ZSTATE_END));
  }

 private:
  isal_zstream stream_;
  alignas(64) std::array<uint8_t, ISAL_DEF_LVL1_DEFAULT> tables_;
  std::array<char, kGzipStepBytes> output_;
};

absl::Status DamagedGzip(const char* cause) {
  return text::WithReason(v1::REASON_MALFORMED_REQUEST,
                          absl::InvalidArgumentError(absl::StrCat(
                              "the request's gzip is damaged: ", cause)));
}

// No client sees this, since the call either tries again or has been cancelled.
absl::Status NotInflated() {
  return absl::UnavailableError("the request was not inflated");
}

// Inflates one block of `gzip`, or kGzipStepBytes if that is less, and returns
// whether it has reached the end. `out` grows to at most one byte over `size`.
absl::StatusOr<bool> InflateStep(z_stream& stream, std::string_view gzip,
                                 size_t size, std::string& out) {
  const std::string_view in = gzip.substr(stream.total_in, kGzipStepBytes);
  out.resize(std::min(stream.total_out + kGzipStepBytes, size + 1));
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(in.data()));
  stream.avail_in = in.size();
  stream.next_out = reinterpret_cast<Bytef*>(out.data() + stream.total_out);
  stream.avail_out = out.size() - stream.total_out;
  const int result = inflate(&stream, Z_BLOCK);

  const bool used_all = stream.total_in == gzip.size();
  if (stream.total_out > size)
    return DamagedGzip("it holds more than its last four bytes state");
  if (result == Z_STREAM_END) {
    if (!used_all) return DamagedGzip("other data follows its first member");
    return true;
  }
  if (result == Z_BUF_ERROR && used_all) return DamagedGzip("it was cut off");
  if (result == Z_OK || result == Z_BUF_ERROR) return false;
  return DamagedGzip(stream.msg != nullptr ? stream.msg : zError(result));
}

}  // namespace

void GzipIfWorthwhile(std::string& message) {
  if (message.size() < kMinGzipBytes) return;
  const fiber::ThreadCached<Compressor> compressor;
  compressor->Begin();
  std::string gzip;
  // Growing would copy all of it without a pause. Pages that stay unused take
  // no memory.
  gzip.reserve(message.size());
  for (std::string_view rest = message; !rest.empty();) {
    fiber::MayPause();
    if (fiber::StopRequested()) return;
    const std::string_view piece = rest.substr(0, kGzipStepBytes);
    rest.remove_prefix(piece.size());
    compressor->Add(piece, /*is_last=*/rest.empty(), gzip);
  }
  if (gzip.size() < message.size()) message = std::move(gzip);
}

absl::StatusOr<int64_t> StatedSize(std::string_view ending, size_t gzip_bytes) {
  // Deflate's shortest code is two bits for 258 bytes.
  constexpr size_t kBestRatio = 1032;
  if (ending.size() < kGzipSizeBytes) return DamagedGzip("it was cut off");
  size_t size = 0;
  for (size_t i = 1; i <= kGzipSizeBytes; ++i)
    size = size << 8 | static_cast<uint8_t>(ending[ending.size() - i]);
  if (size > kBestRatio * gzip_bytes)
    return DamagedGzip("its last four bytes are not its inflated size");
  return static_cast<int64_t>(size);
}

absl::StatusOr<std::string> InflateRequest(std::string_view gzip) {
  // Each block costs microseconds for its tables, even if it holds nothing.
  constexpr int kMaxStepsWithoutPause = 64;
  constexpr int64_t kMaxBytesWithoutPause = 256 << 10;
  ASSIGN_OR_RETURN(const int64_t size, StatedSize(gzip, gzip.size()));
  const bool can_pause = fiber::ScopedPauseHandler::Current() != nullptr;
  if (!can_pause && std::max(size, std::ssize(gzip)) > kMaxBytesWithoutPause)
    return NotInflated();

  z_stream stream = {};
  // Adding 16 asks for gzip's header and checksum, in place of zlib's.
  if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK)
    return absl::InternalError("zlib could not start");
  const absl::Cleanup end = [&stream] { inflateEnd(&stream); };

  std::string message;
  message.reserve(size + 1);
  for (int step = 0; can_pause || step < kMaxStepsWithoutPause; ++step) {
    ASSIGN_OR_RETURN(const bool ended,
                     InflateStep(stream, gzip, size, message));
    if (ended) {
      message.resize(size);
      return message;
    }
    fiber::MayPause();
    if (fiber::StopRequested()) break;
  }
  return NotInflated();
}

}  // namespace lanesim::server
