#include "service/server/calls/admission.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "service/net/trailers.h"
#include "service/server/calls/status_details.h"
#include "sim/base/status_macros.h"

namespace lanesim::server {

Admission::Admission(const Capacity& capacity, int threads,
                     AdmissionMetrics& metrics)
    : capacity_(capacity), threads_(threads), metrics_(metrics) {
  metrics_.SetByteLimit(capacity_.memory_bytes);
}

absl::Status Admission::Ticket::Reserve(Reservation reservation) {
  // A call reserves at most half the memory, so that it cannot lock the others
  // out. The per-call limits bound what it really uses.
  const Capacity& capacity = admission_.capacity_;
  reservation.bytes = std::min(reservation.bytes, capacity.memory_bytes / 2);

  const std::scoped_lock lock(admission_.mutex_);
  RETURN_IF_ERROR(admission_.CheckCapacity(reservation_, reservation));
  admission_.Count(reservation_, -1);
  admission_.Count(reservation_ = reservation, 1);
  return absl::OkStatus();
}

void Admission::Ticket::ReleaseBattles(int64_t battles) {
  const std::scoped_lock lock(admission_.mutex_);
  reservation_.battles -= battles;
  admission_.battles_ -= battles;
}

absl::Status Admission::CheckCapacity(const Reservation& held,
                                      const Reservation& wanted) {
  if (wanted.tier == Tier::kAnswered) return absl::OkStatus();
  const bool live = wanted.tier == Tier::kLive;

  const int64_t per_thread =
      live ? capacity_.live_calls_per_thread : capacity_.bulk_calls_per_thread;
  if (wanted.tier != held.tier &&
      calls_[static_cast<size_t>(wanted.tier)] >= per_thread * threads_) {
    return Refuse(wanted.tier, ResourceKind::kCalls);
  }
  // The last eighth of the memory is kept for live calls.
  const int64_t max_bytes =
      capacity_.memory_bytes - (live ? 0 : capacity_.memory_bytes / 8);
  if (wanted.bytes > held.bytes &&
      bytes_ - held.bytes + wanted.bytes > max_bytes)
    return Refuse(wanted.tier, ResourceKind::kMemory);
  // A batch that exceeds the limit by itself may still run if it is alone.
  const int64_t battles_of_others = battles_ - held.battles;
  if (wanted.tier == Tier::kBulk && wanted.battles > held.battles &&
      battles_of_others > 0 &&
      wanted.battles > capacity_.queued_battles - battles_of_others) {
    return Refuse(wanted.tier, ResourceKind::kBattles);
  }
  return absl::OkStatus();
}

absl::Status Admission::Refuse(Tier tier, ResourceKind resource) {
  metrics_.Refused(tier, resource);
  const int wait_ms = RetryDelayMs(tier == Tier::kLive);

  absl::Status status = absl::ResourceExhaustedError(
      absl::StrCat("the server is busy: it is at its limit on ",
                   kResourceNames[static_cast<size_t>(resource)], "; retry in ",
                   wait_ms, " ms"));
  SetTrailer(status, net::kRetryTrailer, wait_ms);
  return status;
}

void Admission::Count(const Reservation& reservation, int sign) {
  bytes_ += sign * reservation.bytes;
  battles_ += sign * reservation.battles;
  metrics_.SetBytes(bytes_);
  if (reservation.tier == Tier::kAnswered) return;
  metrics_.SetCalls(reservation.tier,
                    calls_[static_cast<size_t>(reservation.tier)] += sign);
}

}  // namespace lanesim::server
