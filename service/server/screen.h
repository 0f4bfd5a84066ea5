// Screens an encoded BatchSimulateRequest before protobuf parses it.
//
// Two bytes on the wire can be a sub-message of a hundred bytes in memory, so
// the limit on a request's size does not bound the cost of parsing it. One pass
// that only counts does.

#ifndef LANESIM_SERVICE_SERVER_SCREEN_H_
#define LANESIM_SERVICE_SERVER_SCREEN_H_

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"
#include "sim/batch/limits.h"

namespace lanesim::server {

// How many parts a request may have. A part is a sub-message or list entry
// other than a deck or a matchup: a placement, a custom unit, an artifact.
// There is room for every deck to be full, and for some to be too long, since
// such a deck must fail only its own matchups.
int64_t MaxParts(const batch::Limits& limits);

// ResourceExhausted past the limit on decks, matchups or parts. InvalidArgument
// for an unknown field at any depth, or for bytes that are not a message. Stops
// at the first fault, and allocates only for its message. Thread-safe.
absl::Status ScreenRequest(std::string_view bytes, const batch::Limits& limits);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_SCREEN_H_
