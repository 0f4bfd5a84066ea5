// Shares a limited resource, such as memory, among the streams of many
// connections.
//
// Each stream claims the amount that it needs, in the name of a holder, such as
// its caller. A claim that does not fit evicts a stalled one, or else the
// newest claim of the holder that has the most, provided that this still leaves
// it no less than the claimant. Failing that, the new claim is refused. So a
// holder's only claim is never evicted while it makes progress. Nothing here is
// thread-safe.

#ifndef LANESIM_SERVICE_SERVER_TRANSPORT_FAIR_SHARE_H_
#define LANESIM_SERVICE_SERVER_TRANSPORT_FAIR_SHARE_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <set>
#include <string>
#include <utility>

namespace lanesim::server {

class FairShare {
 public:
  using Clock = std::chrono::steady_clock;
  class ClaimSet;

  // A claim has stalled once `stall_time` has passed without progress.
  explicit FairShare(int64_t capacity,
                     Clock::duration stall_time = Clock::duration::max())
      : free_(capacity), stall_time_(stall_time) {}

 private:
  struct Claim;
  struct Holder {
    int64_t held = 0;
    // The newest is last.
    std::list<const Claim*> claims;
  };
  using Holders = std::map<std::string, Holder>;
  struct Claim {
    ClaimSet* claim_set = nullptr;
    uint32_t stream = 0;
    int64_t amount = 0;
    Clock::time_point last_progress;
    Holders::iterator holder{};
    std::list<const Claim*>::iterator place_in_holder{};
  };
  using Claims = std::list<Claim>;

  // Returns the claim to evict so that `holder` gets `amount` more, or null.
  const Claim* FindVictim(const std::string& holder, int64_t amount,
                          Clock::time_point now) const;
  Claims::iterator Add(const std::string& holder, const Claim& claim);
  void Remove(Claims::iterator claim);
  void Count(Holder& holder, int64_t amount);

  int64_t free_;
  const Clock::duration stall_time_;
  // The claim that has gone longest without progress is first.
  Claims claims_;
  // These two list only the holders that have a claim.
  Holders holders_;
  std::set<std::pair<int64_t, const Holder*>> holders_by_amount_;
};

// The claims of one connection. It must not outlive its FairShare.
class FairShare::ClaimSet {
 public:
  // `evicted` is called with each stream whose claim another has evicted.
  ClaimSet(FairShare& share, std::function<void(uint32_t)> evicted)
      : share_(share), evicted_(std::move(evicted)) {}
  ClaimSet(const ClaimSet&) = delete;
  ClaimSet& operator=(const ClaimSet&) = delete;
  ~ClaimSet();

  // Replaces the stream's claim by one for `amount`, which must be positive. If
  // there is no room, it returns false and the stream holds nothing.
  bool Take(uint32_t stream, const std::string& holder, int64_t amount,
            Clock::time_point now);
  // These two do nothing for a stream that has no claim.
  void NoteProgress(uint32_t stream, Clock::time_point now);
  void Release(uint32_t stream);

 private:
  FairShare& share_;
  const std::function<void(uint32_t)> evicted_;
  std::map<uint32_t, Claims::iterator> claims_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_TRANSPORT_FAIR_SHARE_H_
