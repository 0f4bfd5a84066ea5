// Chooses the tier in which a call starts, and how urgent it is, by the work
// that it asks for.

#ifndef LANESIM_SERVICE_SERVER_CALLS_TRIAGE_H_
#define LANESIM_SERVICE_SERVER_CALLS_TRIAGE_H_

#include <cstdint>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "service/server/calls/method.h"
#include "service/server/calls/party.h"
#include "service/server/calls/tier.h"

namespace lanesim::server {

struct Triage {
  bool operator==(const Triage&) const = default;

  Tier tier = Tier::kBulk;
  Urgency urgency = Urgency::kOrdinary;
};

// Sorts a call that is not in the background. `request` is called only if the
// method and the size leave the question open. This parses no deck, so a gRPC
// reaction may call it. Thread-safe.
Triage TriageCall(
    Method method, int64_t request_size,
    absl::FunctionRef<absl::StatusOr<std::string_view>()> request);

// The largest step of a run that counts as a player's, both as it arrives and
// in triage. A PvP step with 1,000 ghosts takes up to about 1.2 MB.
inline constexpr int64_t kMaxStepBytes = 4 << 20;

// A call that turns out to need more battles than this belongs in the bulk
// tier. Odds at the default precision need fewer.
inline constexpr int64_t kMaxMovedBattles = 50'000;

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_TRIAGE_H_
