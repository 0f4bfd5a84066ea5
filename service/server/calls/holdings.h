// Keeps count of what each party's calls hold of a server's room, and works out
// fair shares. admission.h decides with these figures.

#ifndef LANESIM_SERVICE_SERVER_CALLS_HOLDINGS_H_
#define LANESIM_SERVICE_SERVER_CALLS_HOLDINGS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>

#include "absl/status/status.h"
#include "service/server/calls/caller_table.h"
#include "service/server/calls/party.h"
#include "service/server/calls/tier.h"

namespace lanesim::server {

// HTTP/2 lets this much through before the client reads anything, so a response
// that is no larger cannot stall.
inline constexpr int64_t kFirstWindowBytes = 65'535;

// What one call holds: one of its tier's call slots, some memory and battles.
struct Reservation {
  Tier tier = Tier::kAnswered;
  int64_t bytes = 0;
  // The battles that the call has yet to play.
  int64_t battles = 0;
};

// One of the things that calls compete for. `tier` matters only for calls.
struct Resource {
  ResourceKind kind;
  Tier tier;
};

// The sum of some reservations.
class Usage {
 public:
  Usage() = default;
  explicit Usage(const Reservation& reservation) { Add(reservation, 1); }

  void Add(const Reservation& reservation, int sign);
  int64_t of(Resource resource) const;

 private:
  std::array<int64_t, kTierCount + 1> calls_ = {};
  int64_t bytes_ = 0;
  int64_t battles_ = 0;
};

// The ways to evict a call. Either may be used after the call has been
// destroyed, and then does nothing.
struct Evictor {
  // Ends a running call soon, with the error that it is given.
  std::function<void(const absl::Status&)> stop;
  // Cuts off an answered call whose response still takes memory.
  std::function<void()> drop_response;
};

// One call's entry in the Holdings.
struct Holding {
  Party party;
  // A later call has a higher number.
  uint64_t serial = 0;
  Reservation reservation;
  Evictor evictor;
  // This is OK unless the call has had to give up its room.
  absl::Status eviction;
};

// Not thread-safe.
class Holdings {
 public:
  // Replaces the call's reservation. The call must stay where it is in memory
  // until it has been given an empty one.
  void Set(Holding& call, const Reservation& reservation);

  int64_t Total(Resource resource) const { return total_.of(resource); }
  int64_t HeldBy(const Party& party, Resource resource) const;

  // Returns how much of `limit` is fair for `newcomer` to hold, in whole units.
  // It is divided by weight among `newcomer` and the parties that hold some.
  // Players' parties divide it among themselves, and the others divide what the
  // players leave.
  int64_t ShareOf(const Party& newcomer, Resource resource, int64_t limit,
                  const CallerTable& callers) const;

  // Returns the call that should give way so that `newcomer` can hold
  // `wanted` in all, or null if none should.
  Holding* FindCallToEvict(const Party& newcomer, Resource resource,
                           int64_t wanted, int64_t limit,
                           const CallerTable& callers) const;

 private:
  struct PartyHoldings {
    // Returns the call that the party would miss least, or null.
    Holding* CheapestCall(Resource resource) const;

    Usage usage;
    // The calls that can be evicted, by serial number: the running ones from
    // the newest, and the answered ones from the oldest.
    std::map<uint64_t, Holding*, std::greater<>> running;
    std::map<uint64_t, Holding*> sending;
  };

  double SharePerWeight(const Party& newcomer, Resource resource, int64_t limit,
                        const CallerTable& callers) const;

  Usage total_;
  // A party is listed while it holds anything.
  std::map<Party, PartyHoldings> parties_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_HOLDINGS_H_
