// Packs each timer into one word, so that comparing words gives the order in
// which timers run (docs/rules.md, "Timers"):
//
//   bits  62..39  38..37  36..17  16..10  9..0
//         due     phase   rank    owner   slot
//
// The rank breaks ties. Under the speed tie-break it is an attack's wait, or 0
// for other timers. Under FIFO it is a serial number. The owner is filled in
// only when a timer is queued, so that a Lineup's timers suit either side. The
// slot tells an owner's timers apart.

#ifndef LANESIM_SIM_ENGINE_TIMER_H_
#define LANESIM_SIM_ENGINE_TIMER_H_

#include <cstddef>
#include <cstdint>

#include "sim/engine/limits.h"

namespace lanesim::engine {

enum class Phase : uint8_t { kSupport, kAttack, kSkill, kExpiry };

// Slots are in the order that the speed tie-break gives an owner's timers. A
// status's tick and its expiry share a slot, and differ in phase.
inline constexpr uint32_t kAttackSlot = 0;
inline constexpr uint32_t kFirstStatusSlot = 1;
inline constexpr uint32_t kFirstAbilitySlot = kFirstStatusSlot + kMaxStatuses;
inline constexpr uint32_t kShieldSlot = 1023;

namespace timer_bits {
inline constexpr int kOwner = 10;
inline constexpr int kRank = 17;
inline constexpr int kPhase = 37;
inline constexpr int kDue = 39;
inline constexpr uint32_t kMaxRank = (1 << (kPhase - kRank)) - 1;
}  // namespace timer_bits

// A timer with this wait never runs.
inline constexpr int32_t kPastAnyLimitMs = (1 + kMaxTerrains) * kMaxTimeMs + 1;

// A timer's duration, phase and slot. Adding it to a moment gives a Timer.
class Wait {
 public:
  constexpr Wait() = default;
  constexpr Wait(int32_t ms, Phase phase, uint32_t slot)
      : bits_((uint64_t{static_cast<uint32_t>(ms)} << timer_bits::kDue) +
              (static_cast<uint64_t>(phase) << timer_bits::kPhase) + slot) {}
  static constexpr Wait Attack(int32_t ms) {
    Wait wait(ms, Phase::kAttack, kAttackSlot);
    wait.bits_ += uint64_t{static_cast<uint32_t>(ms)} << timer_bits::kRank;
    return wait;
  }

  constexpr int32_t ms() const {
    return static_cast<int32_t>(bits_ >> timer_bits::kDue);
  }

  friend constexpr bool operator==(Wait, Wait) = default;

 private:
  friend class Timer;
  uint64_t bits_ = 0;
};

// A Timer also represents a moment (a millisecond), as the earliest timer that
// could be due in it. So setting a timer is one addition: `now + wait`.
class Timer {
 public:
  // Makes a timer that is not set. With or without an owner, it is later than
  // any timer that is set.
  constexpr Timer() = default;

  static constexpr Timer At(int32_t ms) { return FromBits(0).Later(ms); }
  static constexpr Timer FromBits(uint64_t bits) {
    Timer timer;
    timer.bits_ = bits;
    return timer;
  }

  constexpr uint64_t bits() const { return bits_; }
  constexpr bool is_set() const { return bits_ < kNever; }
  constexpr int32_t ms() const {
    return static_cast<int32_t>(bits_ >> timer_bits::kDue);
  }
  // Returns the millisecond in which the timer is due.
  constexpr Timer moment() const {
    return FromBits(bits_ >> timer_bits::kDue << timer_bits::kDue);
  }
  // Returns that millisecond with the timer's owner still filled in.
  constexpr Timer owned_moment() const {
    return FromBits(moment().bits_ |
                    (bits_ & uint64_t{127} << timer_bits::kOwner));
  }
  constexpr uint32_t rank() const {
    return bits_ >> timer_bits::kRank & timer_bits::kMaxRank;
  }
  constexpr size_t owner() const { return bits_ >> timer_bits::kOwner & 127; }
  constexpr uint32_t slot() const { return bits_ & kShieldSlot; }

  // The left side must be a moment, as At and moment return.
  constexpr Timer operator+(Wait wait) const {
    return FromBits(bits_ + wait.bits_);
  }
  constexpr Timer Later(int32_t ms) const {
    return *this + Wait(ms, Phase{}, 0);
  }
  constexpr Timer WithRank(uint32_t rank) const {
    return FromBits(
        (bits_ & ~(uint64_t{timer_bits::kMaxRank} << timer_bits::kRank)) |
        uint64_t{rank} << timer_bits::kRank);
  }
  // The timer must not have an owner yet.
  constexpr Timer WithOwner(size_t owner) const {
    return FromBits(bits_ + (uint64_t{owner} << timer_bits::kOwner));
  }

  friend constexpr bool operator==(Timer, Timer) = default;
  friend constexpr bool operator<(Timer a, Timer b) {
    return a.bits_ < b.bits_;
  }

 private:
  // No timer is due later than this: the longest time limit, then a full hold,
  // and then an ability's period at +1,000% cooldown.
  static constexpr uint64_t kMaxDueMs =
      (1 + kMaxTerrains + 1 + 11) * kMaxTimeMs;
  static constexpr uint64_t kNever = uint64_t{0xF00000} << timer_bits::kDue;
  static_assert((kMaxDueMs + 1) << timer_bits::kDue < kNever);
  static_assert(kMaxTimeMs <= timer_bits::kMaxRank);

  uint64_t bits_ = kNever;
};

inline Timer Earlier(Timer a, Timer b) {
#ifdef __x86_64__
  // Left to itself, GCC turns a tree of these calls into one long chain.
  uint64_t least = a.bits();
  asm("cmp %0, %1; cmovb %1, %0" : "+r"(least) : "r"(b.bits()) : "cc");
  return Timer::FromBits(least);
#else
  return b < a ? b : a;
#endif
}

inline Timer Earliest(Timer a, Timer b, Timer c, Timer d) {
  return Earlier(Earlier(a, b), Earlier(c, d));
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TIMER_H_
