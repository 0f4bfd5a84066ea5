// Admission control: decides at once, without queueing, whether the server has
// room for a call.
//
//   Admission::Ticket ticket(admission);
//   ticket.Identify(party, evictor);
//   RETURN_IF_ERROR(ticket.Reserve({.tier = Tier::kBulk, .bytes = 1 << 20}));
//
// A server that accepted every call would slow them all until each missed its
// deadline. Refusing the excess keeps the rest on time, and memory bounded.
//
// One party may take all the room that nobody else wants. When there is none
// left, a party that is within its fair share takes room back from one that is
// over its own, by evicting that party's newest call. A player's call may evict
// any call that is not a player's.

#ifndef LANESIM_SERVICE_SERVER_CALLS_ADMISSION_H_
#define LANESIM_SERVICE_SERVER_CALLS_ADMISSION_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/status/status.h"
#include "service/server/calls/call_options.h"
#include "service/server/calls/caller_table.h"
#include "service/server/calls/holdings.h"
#include "service/server/calls/metrics.h"
#include "service/server/calls/party.h"
#include "service/server/calls/tier.h"

namespace lanesim::server {

// Thread-safe, as are its tickets.
class Admission {
 public:
  // Holds one call's reservation, and releases it when destroyed. A ticket must
  // not outlive its Admission.
  class Ticket {
   public:
    explicit Ticket(Admission& admission) : admission_(admission) {}
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;
    ~Ticket() { Reserve({}).IgnoreError(); }

    // Call this once, before Reserve. Another call's Reserve uses `evictor`,
    // with no lock held, and may do so just after this ticket is destroyed.
    void Identify(Party party, Evictor evictor);
    const Party& party() const { return holding_.party; }

    // Replaces the ticket's reservation. If there is no room for an increase,
    // or the call has been evicted, it keeps the old one and returns
    // ResourceExhausted with the trailer net::kRetryTrailer. A reservation in
    // Tier::kAnswered always succeeds, and later ones in other tiers are
    // ignored. Hold no lock that an Evictor may take.
    absl::Status Reserve(Reservation reservation);
    // Releases battles from the reservation once they have been played.
    void ReleaseBattles(int64_t battles);

   private:
    Admission& admission_;
    // Guarded by the admission's mutex, apart from the party.
    Holding holding_;
    bool is_answered_ = false;
  };

  // `metrics` must outlive this object. `threads` is the size of each pool, and
  // `callers` returns the current table.
  Admission(const Capacity& capacity, int threads, AdmissionMetrics& metrics,
            std::function<std::shared_ptr<const CallerTable>()> callers);

 private:
  // A call whose room has been taken, and what it held.
  struct Eviction {
    Holding* call;
    Reservation held;
    ResourceKind short_of;
  };

  absl::Status Grant(Holding& call, const Reservation& wanted,
                     std::vector<std::function<void()>>& endings);
  absl::Status CheckCaps(const Holding& call, const Reservation& wanted,
                         const CallerTable& callers) const;
  bool HasRoomForBattles(const Holding& call, const Reservation& wanted,
                         const CallerTable& callers) const;
  // Takes the room of other calls until `call` fits, and adds those calls to
  // `evictions`. Returns false if it still does not fit.
  bool MakeRoom(const Holding& call, const Reservation& wanted,
                ResourceKind kind, const CallerTable& callers,
                std::vector<Eviction>& evictions);
  int64_t LimitOn(Resource resource) const;

  const Capacity capacity_;
  const int threads_;
  AdmissionMetrics& metrics_;
  const std::function<std::shared_ptr<const CallerTable>()> callers_;

  std::mutex mutex_;
  Holdings holdings_;
  uint64_t last_serial_ = 0;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_ADMISSION_H_
