// Compresses and inflates the messages of a call. gRPC could do both, but it
// cannot pause, and it inflates a whole message before it looks at the size.
// All functions are thread-safe.

#ifndef LANESIM_SERVICE_SERVER_CALLS_MESSAGE_GZIP_H_
#define LANESIM_SERVICE_SERVER_CALLS_MESSAGE_GZIP_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lanesim::server {

// A smaller message takes a packet or two anyway.
inline constexpr size_t kMinGzipBytes = 2 << 10;

// Replaces `message` by its gzip, unless it is below kMinGzipBytes, would not
// shrink, or its fiber is asked to stop. It may pause.
void GzipIfWorthwhile(std::string& message);

// Tells gzip from an encoded protobuf message. No message can begin as gzip
// does, since that byte would announce the wire type 7.
inline bool IsGzipped(std::string_view message) {
  return message.starts_with('\x1F');
}

// gzip ends with its inflated size, in this many bytes.
inline constexpr size_t kGzipSizeBytes = 4;

// Returns the inflated size that a gzip of `gzip_bytes` states in `ending`,
// which are its last bytes. A size that it cannot have is InvalidArgument.
absl::StatusOr<int64_t> StatedSize(std::string_view ending, size_t gzip_bytes);

// Inflates one gzip member, and fails as InvalidArgument as soon as it exceeds
// its stated size. It may pause. Where it cannot, it gives up as Unavailable
// on over 256 KiB or a few dozen of gzip's blocks, and should be called again
// on a fiber.
absl::StatusOr<std::string> InflateRequest(std::string_view gzip);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_MESSAGE_GZIP_H_
