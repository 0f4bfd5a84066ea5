// Reads the headers that a call may send, and words those that every response
// has. docs/headers.md describes both. All functions are thread-safe.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CALL_HEADERS_H_
#define LANESIM_SERVICE_SERVER_CALLS_CALL_HEADERS_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "service/server/calls/call_origin.h"
#include "service/server/calls/relay_note.h"

namespace lanesim::server {

inline constexpr size_t kMaxCallerBytes = 256;
inline constexpr size_t kMaxRequestIdBytes = 128;

inline constexpr char kTimingTrailer[] = "server-timing";

// A call's headers as names and values. Those of one name are in the order in
// which they arrived.
using Headers = std::span<const std::pair<std::string_view, std::string_view>>;

RelayNote RelayNoteOf(Headers headers);

CallOrigin OriginOf(Headers headers);

// Returns whether a value of net::kPriorityHeader says that the call can wait.
bool IsBackgroundPriority(std::string_view priority);

// Returns the id of a call that sent `sent`, or a new one if that is empty. The
// id is printable ASCII, so it is legal as a header. A long one is cut at
// kMaxRequestIdBytes, and ends in "...".
std::string RequestIdFor(std::string_view sent);

// Returns the value of kTimingTrailer.
std::string ServerTiming(const CallTiming& timing);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CALL_HEADERS_H_
