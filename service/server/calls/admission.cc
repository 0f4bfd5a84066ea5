#include "service/server/calls/admission.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/error.pb.h"
#include "service/net/trailers.h"
#include "service/server/calls/status_details.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"

namespace lanesim::server {
namespace {

// Returns the error that tells a call of `tier` to come back later.
absl::Status TryLater(v1::Reason reason, const char* cause, Tier tier,
                      ResourceKind short_of) {
  const int wait_ms = RetryDelayMs(tier == Tier::kLive);
  absl::Status status = absl::ResourceExhaustedError(
      absl::StrCat(cause, kResourceNames[static_cast<size_t>(short_of)],
                   "; retry in ", wait_ms, " ms"));
  SetTrailer(status, net::kRetryTrailer, wait_ms);
  return text::WithReason(reason, std::move(status));
}

// Returns how much more of `resource` the call wants than it holds.
int64_t Increase(const Holding& call, const Reservation& wanted,
                 Resource resource) {
  return Usage(wanted).of(resource) - Usage(call.reservation).of(resource);
}

}  // namespace

Admission::Admission(
    const Capacity& capacity, int threads, AdmissionMetrics& metrics,
    std::function<std::shared_ptr<const CallerTable>()> callers)
    : capacity_(capacity),
      threads_(threads),
      metrics_(metrics),
      callers_(std::move(callers)) {
  metrics_.SetByteLimit(capacity_.memory_bytes);
}

void Admission::Ticket::Identify(Party party, Evictor evictor) {
  const std::scoped_lock lock(admission_.mutex_);
  holding_.party = std::move(party);
  holding_.serial = ++admission_.last_serial_;
  holding_.evictor = std::move(evictor);
}

absl::Status Admission::Ticket::Reserve(Reservation reservation) {
  // A call reserves at most half the memory, so that it cannot lock the others
  // out. The per-call limits bound what it really uses.
  const Capacity& capacity = admission_.capacity_;
  reservation.bytes = std::min(reservation.bytes, capacity.memory_bytes / 2);

  std::vector<std::function<void()>> endings;
  {
    const std::scoped_lock lock(admission_.mutex_);
    Holdings& holdings = admission_.holdings_;
    if (reservation.tier == Tier::kAnswered) {
      is_answered_ = true;
    } else {
      if (is_answered_) return absl::OkStatus();
      RETURN_IF_ERROR(admission_.Grant(holding_, reservation, endings));
    }
    holdings.Set(holding_, reservation);
    admission_.metrics_.SetBytes(holdings.Total({ResourceKind::kMemory, {}}));
    for (const Tier tier : {Tier::kLive, Tier::kMoved, Tier::kBulk}) {
      admission_.metrics_.SetCalls(
          tier, holdings.Total({ResourceKind::kCalls, tier}));
    }
  }
  for (const std::function<void()>& end : endings) end();
  return absl::OkStatus();
}

void Admission::Ticket::ReleaseBattles(int64_t battles) {
  const std::scoped_lock lock(admission_.mutex_);
  Reservation rest = holding_.reservation;
  rest.battles = std::max<int64_t>(rest.battles - battles, 0);
  admission_.holdings_.Set(holding_, rest);
}

absl::Status Admission::Grant(Holding& call, const Reservation& wanted,
                              std::vector<std::function<void()>>& endings) {
  RETURN_IF_ERROR(call.eviction);
  const std::shared_ptr<const CallerTable> callers = callers_();
  RETURN_IF_ERROR(CheckCaps(call, wanted, *callers));

  std::vector<Eviction> evictions;
  for (const ResourceKind kind :
       {ResourceKind::kCalls, ResourceKind::kMemory, ResourceKind::kBattles}) {
    if (kind == ResourceKind::kBattles
            ? HasRoomForBattles(call, wanted, *callers)
            : MakeRoom(call, wanted, kind, *callers, evictions))
      continue;
    // Nobody is evicted for a reservation that is refused all the same.
    for (const Eviction& spared : evictions)
      holdings_.Set(*spared.call, spared.held);
    metrics_.Refused(wanted.tier, kind);
    return TryLater(v1::REASON_SERVER_BUSY,
                    "the server is busy: it is at its limit on ", wanted.tier,
                    kind);
  }
  endings.reserve(evictions.size());
  for (const auto& [evicted, held, short_of] : evictions) {
    if (held.tier == Tier::kAnswered) {
      endings.push_back(evicted->evictor.drop_response);
      continue;
    }
    metrics_.Evicted(held.tier, short_of);
    evicted->eviction = TryLater(
        v1::REASON_SERVER_BUSY,
        "the server is busy: this call gave way to another at the limit on ",
        held.tier, short_of);
    endings.emplace_back(
        std::bind_front(evicted->evictor.stop, evicted->eviction));
  }
  return absl::OkStatus();
}

absl::Status Admission::CheckCaps(const Holding& call,
                                  const Reservation& wanted,
                                  const CallerTable& callers) const {
  const CallerSettings& caps = callers.SettingsOf(call.party);
  const bool is_for_player = call.party.urgency == Urgency::kPlayer;
  const int64_t max_calls =
      wanted.tier == Tier::kBulk ? caps.max_bulk_calls : caps.max_live_calls;
  const int64_t max_bytes =
      is_for_player ? CallerSettings::kNoCap : caps.max_memory_bytes;
  for (const auto& [kind, cap] :
       {std::pair(ResourceKind::kCalls, max_calls),
        std::pair(ResourceKind::kMemory, max_bytes)}) {
    if (cap == CallerSettings::kNoCap) continue;
    const Resource resource = {kind, wanted.tier};
    const auto held_with = [&](Urgency urgency) {
      return holdings_.HeldBy({call.party.caller, call.party.is_named, urgency},
                              resource);
    };
    const int64_t held = is_for_player ? held_with(Urgency::kPlayer)
                                       : held_with(Urgency::kOrdinary) +
                                             held_with(Urgency::kBackground);
    const int64_t increase = Increase(call, wanted, resource);
    const bool is_alone = held == Usage(call.reservation).of(resource);
    if (increase <= 0 || is_alone || held + increase <= cap) continue;
    return TryLater(v1::REASON_CALLER_AT_LIMIT, "this caller is at its cap on ",
                    wanted.tier, kind);
  }
  return absl::OkStatus();
}

// Battles that wait take no memory, and delay only their own party. So a party
// within its share is let in past the limit, and no call is evicted for it.
bool Admission::HasRoomForBattles(const Holding& call,
                                  const Reservation& wanted,
                                  const CallerTable& callers) const {
  const Resource battles = {ResourceKind::kBattles, wanted.tier};
  const int64_t increase = Increase(call, wanted, battles);
  const int64_t total = holdings_.Total(battles);
  // A batch that exceeds the limit by itself may still run if it is alone.
  return increase <= 0 || total == call.reservation.battles ||
         increase <= LimitOn(battles) - total ||
         increase <=
             holdings_.ShareOf(call.party, battles, LimitOn(battles), callers) -
                 holdings_.HeldBy(call.party, battles);
}

bool Admission::MakeRoom(const Holding& call, const Reservation& wanted,
                         ResourceKind kind, const CallerTable& callers,
                         std::vector<Eviction>& evictions) {
  const Resource resource = {kind, wanted.tier};
  const int64_t increase = Increase(call, wanted, resource);
  const int64_t limit = LimitOn(resource);
  while (increase > 0 && holdings_.Total(resource) + increase > limit) {
    Holding* const other = holdings_.FindCallToEvict(
        call.party, resource, holdings_.HeldBy(call.party, resource) + increase,
        limit, callers);
    if (other == nullptr) return false;
    evictions.push_back({other, other->reservation, kind});
    holdings_.Set(*other, {});
  }
  return true;
}

int64_t Admission::LimitOn(Resource resource) const {
  if (resource.kind == ResourceKind::kBattles) return capacity_.queued_battles;
  if (resource.kind == ResourceKind::kCalls) {
    return threads_ * (resource.tier == Tier::kLive
                           ? capacity_.live_calls_per_thread
                           : capacity_.bulk_calls_per_thread);
  }
  // The last eighth of the memory is kept for the calls that are not bulk.
  return capacity_.memory_bytes -
         (resource.tier == Tier::kBulk ? capacity_.memory_bytes / 8 : 0);
}

}  // namespace lanesim::server
