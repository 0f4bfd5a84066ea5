// Decides whether there is room for a call, at once and without a queue.
//
//   Admission::Ticket ticket(admission);
//   absl::Status room = ticket.Hold({.tier = Tier::kBulk, .bytes = 1 << 20});
//
// A server that took every call would slow them all until each missed its
// deadline. Refusing the excess keeps the rest on time, and memory flat.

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

// What one call takes of a server.
struct Reservation {
  Tier tier = Tier::kAnswered;
  int64_t bytes = 0;
  // Still to be played.
  int64_t battles = 0;
};

// Thread-safe, as are its tickets.
class Admission {
 public:
  // Holds a share until it is destroyed, which must be before the Admission is.
  class Ticket {
   public:
    explicit Ticket(Admission& admission) : admission_(admission) {}
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;
    ~Ticket() { Reserve({}).IgnoreError(); }

    // Exchanges the share for another. If there is no room for what grows, it
    // keeps the old one, and gives ResourceExhausted with the payload
    // net::kRetryTrailer. Tier::kAnswered always has room.
    absl::Status Reserve(Reservation reservation);
    // Gives back battles that have been played.
    void ReleaseBattles(int64_t battles);

   private:
    Admission& admission_;
    // Guarded by the admission's mutex.
    Reservation reservation_;
  };

  // `metrics` must outlive it.
  Admission(const Capacity& capacity, int threads, AdmissionMetrics& metrics);

 private:
  absl::Status FindRoom(const Reservation& held, const Reservation& wanted);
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
