#include "service/server/transport/fair_share.h"

#include <cstdint>
#include <string>

namespace lanesim::server {

const FairShare::Claim* FairShare::FindVictim(const std::string& holder,
                                              int64_t amount,
                                              Clock::time_point now) const {
  if (claims_.empty()) return nullptr;
  if (now - claims_.front().last_progress > stall_time_)
    return &claims_.front();
  const auto asking = holders_.find(holder);
  const int64_t held = asking == holders_.end() ? 0 : asking->second.held;
  // Evicting a holder's newest stream wastes the least work.
  const Holder& largest = *holders_by_amount_.rbegin()->second;
  const Claim* const latest = largest.claims.back();
  return largest.held - latest->amount >= held + amount ? latest : nullptr;
}

FairShare::Claims::iterator FairShare::Add(const std::string& holder,
                                           const Claim& claim) {
  const auto added = claims_.insert(claims_.end(), claim);
  added->holder = holders_.try_emplace(holder).first;
  Holder& owner = added->holder->second;
  added->place_in_holder = owner.claims.insert(owner.claims.end(), &*added);
  Count(owner, claim.amount);
  return added;
}

void FairShare::Remove(Claims::iterator claim) {
  Holder& owner = claim->holder->second;
  Count(owner, -claim->amount);
  owner.claims.erase(claim->place_in_holder);
  if (owner.claims.empty()) holders_.erase(claim->holder);
  claims_.erase(claim);
}

void FairShare::Count(Holder& holder, int64_t amount) {
  holders_by_amount_.erase({holder.held, &holder});
  free_ -= amount;
  holder.held += amount;
  if (holder.held > 0) holders_by_amount_.emplace(holder.held, &holder);
}

FairShare::ClaimSet::~ClaimSet() {
  while (!claims_.empty()) Release(claims_.begin()->first);
}

bool FairShare::ClaimSet::Take(uint32_t stream, const std::string& holder,
                               int64_t amount, Clock::time_point now) {
  Release(stream);
  while (share_.free_ < amount) {
    const Claim* const found = share_.FindVictim(holder, amount, now);
    if (found == nullptr) return false;
    const Claim victim = *found;
    victim.claim_set->Release(victim.stream);
    victim.claim_set->evicted_(victim.stream);
  }
  claims_[stream] = share_.Add(holder, {this, stream, amount, now});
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
  share_.Remove(found->second);
  claims_.erase(found);
}

}  // namespace lanesim::server
