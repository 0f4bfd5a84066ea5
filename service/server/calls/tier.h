// The kinds of call that a server keeps apart.

#ifndef LANESIM_SERVICE_SERVER_CALLS_TIER_H_
#define LANESIM_SERVICE_SERVER_CALLS_TIER_H_

#include <array>
#include <cstddef>
#include <cstdint>

namespace lanesim::server {

enum class Tier : uint8_t {
  // A small call, on the live pool.
  kLive,
  // One that was live and turned out long, on the bulk pool. It has a tier of
  // its own so that batches cannot take its room.
  kMoved,
  kBulk,
  // Its work is over, and only its answer is left to send.
  kAnswered,
};
// Those that have work.
inline constexpr size_t kTierCount = 3;
inline constexpr std::array<const char*, kTierCount> kTierNames = {
    "live", "moved", "bulk"};

// What a server can run short of.
enum class ResourceKind : uint8_t { kCalls, kMemory, kBattles };
inline constexpr size_t kResourceKindCount = 3;

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_TIER_H_
