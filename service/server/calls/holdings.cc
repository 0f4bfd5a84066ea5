#include "service/server/calls/holdings.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace lanesim::server {
namespace {

bool IsPlayers(const Party& party) { return party.urgency == Urgency::kPlayer; }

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
  auto& [usage, running] = party->second;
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
    if (IsPlayers(other) == IsPlayers(newcomer)) {
      weights += callers.WeightOf(other);
    } else if (IsPlayers(other)) {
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
  if (!is_within_share && !IsPlayers(newcomer)) return nullptr;
  // A share may have been rounded up. The newcomer must still end up with less
  // than the other had, or else the two would keep evicting each other.
  const double fair_per_weight =
      (1 + kRoundingMargin) *
      std::max(per_weight,
               static_cast<double>(wanted) / callers.WeightOf(newcomer));

  // The party to give way is the one that holds most for its weight, and is
  // not a players' party if there is a choice. It loses its newest call, which
  // has done the least work.
  Holding* chosen = nullptr;
  std::pair<bool, double> chosen_rank;
  for (const auto& [party, holdings] : parties_) {
    const double held_per_weight =
        static_cast<double>(holdings.usage.of(resource)) /
        callers.WeightOf(party);
    const bool must_give_way =
        IsPlayers(party) == IsPlayers(newcomer)
            ? is_within_share && held_per_weight > fair_per_weight
            : IsPlayers(newcomer);
    const std::pair rank(!IsPlayers(party), held_per_weight);
    if (!must_give_way || party == newcomer || rank <= chosen_rank) continue;
    for (auto call = holdings.running.rbegin(); call != holdings.running.rend();
         ++call) {
      if (Usage(call->second->reservation).of(resource) == 0) continue;
      chosen = call->second;
      chosen_rank = rank;
      break;
    }
  }
  return chosen;
}

}  // namespace lanesim::server
