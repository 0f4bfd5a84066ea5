#include "service/client/slots.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <string>

namespace lanesim::client {
namespace {

constexpr int64_t kSlotsPerServer = 3;
constexpr int64_t kMaxSlots = 256;
constexpr Slots::Time kFirstRest = std::chrono::milliseconds(10);
constexpr Slots::Time kLongestRest = std::chrono::seconds(1);

}  // namespace

int64_t Slots::count() const {
  return std::min(kSlotsPerServer * servers() + 1, kMaxSlots);
}

bool Slots::HasRoom(int64_t open, Time now) {
  resting_until_.erase(resting_until_.begin(), resting_until_.upper_bound(now));
  return open + std::ssize(resting_until_) < count();
}

Slots::Time Slots::NextWake(Time otherwise) const {
  return resting_until_.empty() ? otherwise
                                : std::min(*resting_until_.begin(), otherwise);
}

void Slots::Accepted(const std::string& peer) {
  last_accepted_[peer] = ++accepted_;
  // A server that has missed several turns is gone.
  const int64_t oldest = accepted_ - 8 * servers();
  std::erase_if(last_accepted_,
                [oldest](const auto& entry) { return entry.second < oldest; });
}

void Slots::Failed(Time now, std::optional<Time> hint) {
  if (hint.has_value()) {
    resting_until_.insert(now + std::max(*hint, kFirstRest));
    return;
  }
  // It doubles each time that every slot has failed.
  const int64_t doublings = std::min<int64_t>(failures_++ / count(), 10);
  const Time rest = std::min(kFirstRest * (1 << doublings), kLongestRest);
  // Clients that lost a server together should not all come back together.
  std::uniform_int_distribution<int64_t> part(rest.count() / 2, rest.count());
  resting_until_.insert(now + Time(part(jitter_)));
}

}  // namespace lanesim::client
