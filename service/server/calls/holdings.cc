#include "service/server/calls/holdings.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>

namespace lanesim::server {
namespace {

bool IsForPlayer(const Party& party) {
  return party.urgency == Urgency::kPlayer;
}

// This keeps the rounding of doubles from deciding between equal amounts.
constexpr double kRoundingMargin = 1e-12;

// Rounds a share down, but to no less than 1, so that even the lightest party
// can have a call.
int64_t WholeShare(double per_weight, double weight) {
  return std::max<int64_t>(
      static_cast<int64_t>((1 + kRoundingMargin) * per_weight * weight), 1);
}

}  // namespace

void Usage::Add(const Reservation& reservation, int sign) {
  calls_[static_cast<size_t>(reservation.tier)] += sign;
  bytes_ += sign * reservation.bytes;
  battles_ += sign * reservation.battles;
}

int64_t Usage::of(Resource resource) const {
  if (resource.kind == ResourceKind::kCalls)
    return calls_[static_cast<size_t>(resource.tier)];
  return resource.kind == ResourceKind::kMemory ? bytes_ : battles_;
}

void Holdings::Set(Holding& call, const Reservation& reservation) {
  const auto party = parties_.try_emplace(call.party).first;
  auto& [usage, running, sending] = party->second;
  for (Usage* sum : {&usage, &total_}) {
    sum->Add(call.reservation, -1);
    sum->Add(reservation, 1);
  }
  call.reservation = reservation;
  if (reservation.tier == Tier::kAnswered) {
    running.erase(call.serial);
  } else {
    running.try_emplace(call.serial, &call);
  }
  if (reservation.tier == Tier::kAnswered &&
      reservation.bytes > kFirstWindowBytes) {
    sending.try_emplace(call.serial, &call);
  } else {
    sending.erase(call.serial);
  }
  if (running.empty() && usage.of({ResourceKind::kMemory, {}}) == 0)
    parties_.erase(party);
}

int64_t Holdings::HeldBy(const Party& party, Resource resource) const {
  const auto found = parties_.find(party);
  return found == parties_.end() ? 0 : found->second.usage.of(resource);
}

double Holdings::SharePerWeight(const Party& newcomer, Resource resource,
                                int64_t limit,
                                const CallerTable& callers) const {
  double weights = callers.WeightOf(newcomer);
  for (const auto& [other, holdings] : parties_) {
    const int64_t held = holdings.usage.of(resource);
    if (held == 0 || other == newcomer) continue;
    if (IsForPlayer(other) == IsForPlayer(newcomer)) {
      weights += callers.WeightOf(other);
    } else if (IsForPlayer(other)) {
      limit -= held;
    }
  }
  return static_cast<double>(limit) / weights;
}

int64_t Holdings::ShareOf(const Party& newcomer, Resource resource,
                          int64_t limit, const CallerTable& callers) const {
  return WholeShare(SharePerWeight(newcomer, resource, limit, callers),
                    callers.WeightOf(newcomer));
}

Holding* Holdings::FindCallToEvict(const Party& newcomer, Resource resource,
                                   int64_t wanted, int64_t limit,
                                   const CallerTable& callers) const {
  const double per_weight = SharePerWeight(newcomer, resource, limit, callers);
  const bool is_within_share =
      wanted <= WholeShare(per_weight, callers.WeightOf(newcomer));
  if (!is_within_share && !IsForPlayer(newcomer)) return nullptr;
  const auto is_over_share = [&](int64_t held, double held_per_weight) {
    const double least = held_per_weight / (1 + kRoundingMargin);
    // The newcomer's share may have been rounded up. So a party loses its only
    // call just to a heavier one, or else the two would evict each other.
    return least > per_weight &&
           (held > 1 ||
            least > static_cast<double>(wanted) / callers.WeightOf(newcomer));
  };

  // If there is a choice, the party to give way is not a players' party, and
  // does not lose its only slot. Among such, it holds the most for its weight.
  Holding* chosen = nullptr;
  std::tuple<bool, bool, double> chosen_rank;
  for (const auto& [party, holdings] : parties_) {
    const int64_t held = holdings.usage.of(resource);
    const double held_per_weight =
        static_cast<double>(held) / callers.WeightOf(party);
    const bool must_give_way =
        IsForPlayer(party) == IsForPlayer(newcomer)
            ? is_within_share && is_over_share(held, held_per_weight)
            : IsForPlayer(newcomer);
    const std::tuple rank(!IsForPlayer(party),
                          resource.kind == ResourceKind::kCalls && held > 1,
                          held_per_weight);
    if (!must_give_way || party == newcomer || rank <= chosen_rank) continue;
    if (Holding* const call = holdings.CheapestCall(resource)) {
      chosen = call;
      chosen_rank = rank;
    }
  }
  return chosen;
}

// The newest running call has done the least work. Of the responses, the oldest
// is the most likely to have a client that has stopped reading.
Holding* Holdings::PartyHoldings::CheapestCall(Resource resource) const {
  for (const auto& [serial, call] : running) {
    if (Usage(call->reservation).of(resource) > 0) return call;
  }
  return resource.kind == ResourceKind::kMemory && !sending.empty()
             ? sending.begin()->second
             : nullptr;
}

}  // namespace lanesim::server
