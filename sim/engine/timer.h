// A timer, packed into one word whose order is the order in which timers run
// (docs/rules.md, "Timers").
//
//   bits  62..39  38..37  36..17  16..10  9..0
//         due     phase   rank    owner   slot
//
// The rank is the tie-break: under speed an attack's wait and 0 for other
// timers, under FIFO a serial number. The owner is filled in by the queue, so
// that a deck's timers are the same on either side. The slot tells an owner's
// timers apart.

#ifndef LANESIM_SIM_ENGINE_TIMER_H_
#define LANESIM_SIM_ENGINE_TIMER_H_

#include <compare>
#include <cstdint>

#include "sim/engine/limits.h"

namespace lanesim::engine {

enum class Phase : uint8_t { kSupport, kAttack, kSkill, kExpiry };

// A status's slot is its index. Its tick and its expiry differ in phase.
inline constexpr int kFirstAbilitySlot = kMaxStatuses;
inline constexpr int kShieldSlot = 1023;

class Timer {
 public:
  static constexpr uint32_t kMaxRank = (1 << 20) - 1;

  // A timer that is not set. It is later than every other.
  constexpr Timer() = default;
  constexpr Timer(int32_t due_ms, Phase phase, uint32_t rank, int slot)
      : bits_(static_cast<uint64_t>(due_ms) << kDueShift |
              static_cast<uint64_t>(phase) << kPhaseShift |
              uint64_t{rank} << kRankShift | static_cast<uint64_t>(slot)) {}

  static constexpr Timer FromBits(uint64_t bits) {
    Timer timer;
    timer.bits_ = bits;
    return timer;
  }
  // Earlier than every timer of that millisecond.
  static constexpr Timer StartOf(int32_t ms) { return {ms, Phase{}, 0, 0}; }

  constexpr uint64_t bits() const { return bits_; }
  constexpr bool is_set() const { return bits_ != kNever; }
  constexpr int32_t due_ms() const {
    return static_cast<int32_t>(bits_ >> kDueShift);
  }
  constexpr Phase phase() const {
    return static_cast<Phase>(bits_ >> kPhaseShift & 3);
  }
  constexpr uint32_t rank() const { return bits_ >> kRankShift & kMaxRank; }
  constexpr uint32_t owner() const { return bits_ >> kOwnerShift & kMaxOwner; }
  constexpr int slot() const { return static_cast<int>(bits_ & kShieldSlot); }

  constexpr Timer Later(int32_t ms) const {
    return FromBits(bits_ + StartOf(ms).bits_);
  }
  constexpr Timer WithRank(uint32_t rank) const {
    return FromBits((bits_ & ~(uint64_t{kMaxRank} << kRankShift)) |
                    uint64_t{rank} << kRankShift);
  }
  // For a timer that has no owner yet.
  constexpr Timer WithOwner(uint32_t owner) const {
    return FromBits(bits_ + (uint64_t{owner} << kOwnerShift));
  }

  friend constexpr bool operator==(Timer, Timer) = default;
  friend constexpr bool operator<(Timer a, Timer b) {
    return a.bits_ < b.bits_;
  }
  friend constexpr Timer Earlier(Timer a, Timer b) {
    return FromBits(b.bits_ < a.bits_ ? b.bits_ : a.bits_);
  }

 private:
  static constexpr int kOwnerShift = 10;
  static constexpr int kRankShift = 17;
  static constexpr int kPhaseShift = 37;
  static constexpr int kDueShift = 39;
  static constexpr uint32_t kMaxOwner = 127;

  // The latest that a timer can be due: at the longest time limit, a full hold
  // and then an ability's period at +1,000% cooldown.
  static constexpr int32_t kMaxDueMs = (1 + kMaxTerrains + 1 + 11) * kMaxTimeMs;
  static constexpr int32_t kNeverMs = 0xF00000;
  static constexpr uint64_t kNever = uint64_t{kNeverMs} << kDueShift;
  static_assert(kMaxDueMs < kNeverMs && kMaxTimeMs <= kMaxRank);

  uint64_t bits_ = kNever;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TIMER_H_
