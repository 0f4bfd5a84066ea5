// Keeps a status message within what gRPC can deliver.

#ifndef LANESIM_SERVICE_SERVER_CALLS_STATUS_MESSAGE_H_
#define LANESIM_SERVICE_SERVER_CALLS_STATUS_MESSAGE_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace lanesim::server {

// A status message travels in about 8 KiB of metadata, and percent-encoding can
// triple its size. If it does not fit, the client sees a different error.
inline constexpr size_t kMaxStatusMessageBytes = 1024;

// Returns `message`, cut between two UTF-8 characters if it is too long.
inline std::string TruncateStatusMessage(std::string_view message) {
  if (message.size() <= kMaxStatusMessageBytes) return std::string(message);
  constexpr std::string_view kEllipsis = "...";
  size_t end = kMaxStatusMessageBytes - kEllipsis.size();
  while (end > 0 && (message[end] & 0xc0) == 0x80) --end;
  return std::string(message.substr(0, end)).append(kEllipsis);
}

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_STATUS_MESSAGE_H_
