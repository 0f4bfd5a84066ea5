// Admission control: decides at once, without queueing, whether the server has
// capacity for a call.
//
//   Admission::Ticket ticket(admission);
//   RETURN_IF_ERROR(ticket.Reserve({.tier = Tier::kBulk, .bytes = 1 << 20}));
//
// A server that accepted every call would slow them all until each missed its
// deadline. Refusing the excess keeps the rest on time, and memory bounded.

#ifndef LANESIM_SERVICE_SERVER_CALLS_ADMISSION_H_
#define LANESIM_SERVICE_SERVER_CALLS_ADMISSION_H_

#include <array>
#include <cstdint>
#include <mutex>

#include "absl/status/status.h"
#include "service/server/calls/call_options.h"
#include "service/server/calls/metrics.h"
#include "service/server/calls/tier.h"

namespace lanesim::server {

// What one call holds: one of its tier's call slots, some memory and battles.
struct Reservation {
  Tier tier = Tier::kAnswered;
  int64_t bytes = 0;
  // The battles that the call has yet to play.
  int64_t battles = 0;
};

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

    // Replaces the ticket's reservation. If there is no capacity for an
    // increase, it keeps the old one and returns ResourceExhausted with the
    // trailer net::kRetryTrailer. A reservation in Tier::kAnswered always
    // succeeds.
    absl::Status Reserve(Reservation reservation);
    // Releases battles from the reservation once they have been played.
    void ReleaseBattles(int64_t battles);

   private:
    Admission& admission_;
    // Guarded by the admission's mutex.
    Reservation reservation_;
  };

  // `metrics` must outlive this object. `threads` is the size of each pool.
  Admission(const Capacity& capacity, int threads, AdmissionMetrics& metrics);

 private:
  absl::Status CheckCapacity(const Reservation& held,
                             const Reservation& wanted);
  absl::Status Refuse(Tier tier, ResourceKind resource);
  void Count(const Reservation& reservation, int sign);

  const Capacity capacity_;
  const int threads_;
  AdmissionMetrics& metrics_;

  std::mutex mutex_;
  std::array<int64_t, kTierCount> calls_ = {};
  int64_t bytes_ = 0;
  int64_t battles_ = 0;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_ADMISSION_H_
