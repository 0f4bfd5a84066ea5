#include "service/server/transport/fair_share.h"

#include <cstdint>

namespace lanesim::server {

const FairShare::Claim* FairShare::FindVictim(const ClaimSet& asking,
                                              int64_t amount,
                                              Clock::time_point now) const {
  if (claims_.empty()) return nullptr;
  if (now - claims_.front().last_progress > stall_time_)
    return &claims_.front();
  // Evicting a connection's newest stream wastes the least work.
  const ClaimSet& largest = *holders_.rbegin()->second;
  const Claim& latest = *largest.claims_.rbegin()->second;
  return largest.held_ - latest.amount >= asking.held_ + amount ? &latest
                                                                : nullptr;
}

FairShare::ClaimSet::~ClaimSet() {
  while (!claims_.empty()) Release(claims_.begin()->first);
}

bool FairShare::ClaimSet::Take(uint32_t stream, int64_t amount,
                               Clock::time_point now) {
  Release(stream);
  while (share_.free_ < amount) {
    const Claim* const found = share_.FindVictim(*this, amount, now);
    if (found == nullptr) return false;
    const Claim victim = *found;
    victim.claim_set->Release(victim.stream);
    victim.claim_set->evicted_(victim.stream);
  }
  claims_[stream] =
      share_.claims_.insert(share_.claims_.end(), {this, stream, amount, now});
  Add(amount);
  return true;
}

void FairShare::ClaimSet::NoteProgress(uint32_t stream, Clock::time_point now) {
  const auto found = claims_.find(stream);
  if (found == claims_.end()) return;
  found->second->last_progress = now;
  share_.claims_.splice(share_.claims_.end(), share_.claims_, found->second);
}

void FairShare::ClaimSet::Release(uint32_t stream) {
  const auto found = claims_.find(stream);
  if (found == claims_.end()) return;
  Add(-found->second->amount);
  share_.claims_.erase(found->second);
  claims_.erase(found);
}

void FairShare::ClaimSet::Add(int64_t amount) {
  share_.holders_.erase({held_, this});
  share_.free_ -= amount;
  held_ += amount;
  if (held_ > 0) share_.holders_.emplace(held_, this);
}

}  // namespace lanesim::server
