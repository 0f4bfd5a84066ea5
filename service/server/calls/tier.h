// The server sorts calls into tiers, so that a player's match never waits
// behind a batch. Small calls run on the live thread pool, and all others on
// the bulk pool. Each tier has its own limit on concurrent calls.

#ifndef LANESIM_SERVICE_SERVER_CALLS_TIER_H_
#define LANESIM_SERVICE_SERVER_CALLS_TIER_H_

#include <array>
#include <cstddef>
#include <cstdint>

namespace lanesim::server {

enum class Tier : uint8_t {
  // The call is small, and runs on the live pool.
  kLive,
  // The call is short, but too long for the live pool, so it runs on the bulk
  // pool. It either started here, or started as live and took too long. These
  // calls have their own tier so that large batches cannot crowd them out.
  kMoved,
  // The call is long, or can wait. It runs on the bulk pool.
  kBulk,
  // The call's work is done, and only its response is left to send.
  kAnswered,
};
// The number of tiers whose calls are still running: all but kAnswered.
inline constexpr size_t kTierCount = 3;
inline constexpr std::array<const char*, kTierCount> kTierNames = {
    "live", "moved", "bulk"};

// The resources that admission control limits.
enum class ResourceKind : uint8_t { kCalls, kMemory, kBattles };
inline constexpr std::array kResourceNames = {"calls", "memory", "battles"};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_TIER_H_
