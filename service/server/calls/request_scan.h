// Scans an encoded request, to decide whether it is safe to parse.
//
// Two bytes on the wire can become a sub-message of a hundred bytes in memory,
// so the limit on a request's size does not bound the cost of parsing it. The
// scan does, by counting the request's elements in one pass. It allocates
// nothing but its error message. Everything here is thread-safe.

#ifndef LANESIM_SERVICE_SERVER_CALLS_REQUEST_SCAN_H_
#define LANESIM_SERVICE_SERVER_CALLS_REQUEST_SCAN_H_

#include <cstdint>
#include <stop_token>
#include <string_view>

#include "absl/status/statusor.h"
#include "service/server/calls/method.h"
#include "sim/batch/limits.h"

namespace lanesim::server {

// Returns how many parts a batch may have. A part is any sub-message or list
// entry other than a deck, a matchup or a replay's event: a placement, a custom
// unit or an artifact, for example. The limit allows for full decks and a few
// oversize ones, since an oversize deck must fail only its own matchups.
int64_t MaxParts(const batch::Limits& limits);

// Returns how many rules and terrains a batch's matchups may have of their own.
// These do not count as parts.
int64_t MaxRuleParts(const batch::Limits& limits);

// The limit on the parts of a request for Simulate or Odds, including its
// decks. It is generous so that a deck that is too long gets the error that
// names it.
inline constexpr int64_t kMaxSimulateParts = 100'000;

// The limit on the parts of a replay. A recorded replay has fewer: at most
// 400,000 inside its events, 500,000 from a catalog with the most tokens, and
// 50,000 in the states of its units.
inline constexpr int64_t kMaxReplayParts = 1'000'000;

// How many elements of each kind a request holds.
struct RequestCounts {
  int64_t decks = 0;
  int64_t matchups = 0;
  int64_t events = 0;
  int64_t parts = 0;
  int64_t rule_parts = 0;
};

// Counts the request's elements, and stops at the first error. Returns
// ResourceExhausted if a count exceeds its limit, InvalidArgument for malformed
// bytes or an unknown field at any depth, and Cancelled soon after a stop is
// requested. The error's path names the list that passed the limit, or the
// message that holds the bad bytes.
absl::StatusOr<RequestCounts> ScanRequest(Method method, std::string_view bytes,
                                          const batch::Limits& limits,
                                          const std::stop_token& stop = {});

struct ReplayVersions {
  // Whether either version is newer than this release's.
  bool newer() const;

  uint32_t format = 0;
  uint32_t rules = 0;
};

// Finds the replay's versions in an encoded VerifyReplayRequest. A newer replay
// may hold unknown fields, so it can be neither scanned nor parsed.
absl::StatusOr<ReplayVersions> FindReplayVersions(std::string_view bytes);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_REQUEST_SCAN_H_
