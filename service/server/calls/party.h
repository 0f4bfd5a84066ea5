// The parties among which a server's room and threads are shared. A party is
// one caller's calls of one urgency, so a caller's own batches do not hold up
// its players.

#ifndef LANESIM_SERVICE_SERVER_CALLS_PARTY_H_
#define LANESIM_SERVICE_SERVER_CALLS_PARTY_H_

#include <compare>
#include <cstdint>
#include <string>

namespace lanesim::server {

enum class Urgency : uint8_t {
  // The call has said that it can wait.
  kBackground,
  kOrdinary,
  // The call is one that a player waits for, such as a match or a run's step.
  kPlayer,
};

struct Party {
  auto operator<=>(const Party&) const = default;

  // These two are as in CallOrigin.
  std::string caller;
  bool is_named = false;
  Urgency urgency = Urgency::kOrdinary;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_PARTY_H_
