// Screens an encoded request before protobuf parses it.
//
// Two bytes on the wire can be a sub-message of a hundred bytes in memory, so
// the limit on a request's size does not bound the cost of parsing it. One pass
// that only counts does.
//
// The screen gives ResourceExhausted past a limit on such counts, and
// InvalidArgument for an unknown field at any depth or for bytes that are not a
// message. It stops at the first fault, and allocates only for its message.
// Everything here is thread-safe.

#ifndef LANESIM_SERVICE_SERVER_CALLS_REQUEST_SCAN_H_
#define LANESIM_SERVICE_SERVER_CALLS_REQUEST_SCAN_H_

#include <cstdint>
#include <stop_token>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/server/calls/method.h"
#include "sim/batch/limits.h"

namespace lanesim::server {

// How many parts a batch may have. A part is a sub-message or list entry
// other than a deck or a matchup: a placement, a custom unit, an artifact.
// There is room for every deck to be full, and for some to be too long, since
// such a deck must fail only its own matchups.
int64_t MaxParts(const batch::Limits& limits);

// The parts of a SimulateRequest, its decks included. A deck that is too long
// by less than this gets the error that names it.
inline constexpr int64_t kMaxSimulateParts = 100'000;

// The parts of a replay, other than its events. One that was recorded has
// fewer: at most 400,000 in its events, 500,000 from a catalog of the most
// tokens, and 50,000 in the states of its units.
inline constexpr int64_t kMaxReplayParts = 1'000'000;

// What a request holds.
struct RequestCounts {
  int64_t decks = 0;
  int64_t matchups = 0;
  int64_t events = 0;
  int64_t parts = 0;
};

// Cancelled soon after a stop is requested.
absl::StatusOr<RequestCounts> ScanRequest(Method method, std::string_view bytes,
                                          const batch::Limits& limits,
                                          const std::stop_token& stop = {});

struct ReplayVersions {
  // Whether either is past this release's.
  bool newer() const;

  uint32_t format = 0;
  uint32_t rules = 0;
};

// Of a VerifyReplayRequest. If they are newer, the replay may hold fields that
// are not known, and can be neither screened nor parsed.
absl::StatusOr<ReplayVersions> FindReplayVersions(std::string_view bytes);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_REQUEST_SCAN_H_
