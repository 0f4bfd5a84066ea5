#include "service/client/stream_limiter.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <random>
#include <string>

namespace lanesim::client {
namespace {

constexpr int64_t kSlotsPerServer = 3;
constexpr int64_t kMaxSlots = 256;
constexpr StreamLimiter::Time kFirstBackoff = std::chrono::milliseconds(10);
constexpr StreamLimiter::Time kMaxBackoff = std::chrono::seconds(1);

}  // namespace

int64_t StreamLimiter::count() const {
  return std::min(kSlotsPerServer * servers() + 1, kMaxSlots);
}

bool StreamLimiter::HasRoom(int64_t open, Time now) {
  backoff_ends_.erase(backoff_ends_.begin(), backoff_ends_.upper_bound(now));
  return open + std::ssize(backoff_ends_) < count();
}

StreamLimiter::Time StreamLimiter::NextWake(Time otherwise) const {
  return backoff_ends_.empty() ? otherwise
                               : std::min(*backoff_ends_.begin(), otherwise);
}

void StreamLimiter::Accepted(const std::string& peer) {
  last_accepted_[peer] = ++accepted_;
  // A server that has missed several turns of the round robin counts as gone.
  const int64_t oldest = accepted_ - 8 * servers();
  std::erase_if(last_accepted_,
                [oldest](const auto& entry) { return entry.second < oldest; });
}

void StreamLimiter::Failed(Time now, std::optional<Time> hint) {
  if (hint.has_value()) {
    backoff_ends_.insert(now + std::max(*hint, kFirstBackoff));
    return;
  }
  // The back-off doubles each time that every slot has failed.
  const int64_t doublings = std::min<int64_t>(failures_++ / count(), 10);
  const Time backoff = std::min(kFirstBackoff * (1 << doublings), kMaxBackoff);
  // Clients that lost a server together should not all come back together.
  std::uniform_int_distribution<int64_t> shortened(backoff.count() / 2,
                                                   backoff.count());
  backoff_ends_.insert(now + Time(shortened(jitter_)));
}

}  // namespace lanesim::client
