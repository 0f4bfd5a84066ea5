// Lists the random draws of one battle, and can dictate them.
//
// Two battles between the same lineups, with the same leader, are the same
// battle if their draws fall alike. So the battles that a matchup can have form
// a tree, which branches at each draw.

#ifndef LANESIM_SIM_ENGINE_DRAWS_H_
#define LANESIM_SIM_ENGINE_DRAWS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/engine/owner.h"

namespace lanesim::engine {

// One role's stream of random numbers (docs/rules.md, "Chance"). The generator
// is SplitMix64.
class Stream {
 public:
  Stream() = default;
  // Side A's stream starts at the seed and B's at the seed xor 1, which gives
  // the even one to the leader. `skip` numbers are left out.
  Stream(uint64_t seed, OwnerId role, uint64_t skip = 0)
      : state_(((seed & ~uint64_t{1}) | role) + skip * kStep) {
    Advance();
  }

  // Returns which of `sides` values the next number picks.
  uint32_t Peek(uint32_t sides) const {
    return static_cast<uint32_t>(next_ * sides >> 32);
  }
  // Each number is worked out ahead, so that the branch that depends on it does
  // not have to wait.
  uint32_t Take(uint32_t sides) {
    const uint32_t value = Peek(sides);
    Advance();
    return value;
  }

  friend bool operator==(const Stream&, const Stream&) = default;

 private:
  static constexpr uint64_t kStep = 0x9E3779B97F4A7C15;

  void Advance() {
    uint64_t z = state_ += kStep;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    next_ = (z ^ z >> 31) >> 32;
  }

  uint64_t state_ = 0;
  uint64_t next_ = 0;
};

// Returns which of `sides` values a seed picks at this position of a role's
// stream. Positions count from 1.
inline uint32_t DrawnValue(uint64_t seed, OwnerId role, uint64_t position,
                           uint32_t sides) {
  return Stream(seed, role, position - 1).Peek(sides);
}

// The values from `low` up to, but not including, `high`.
struct ValueRange {
  uint32_t low = 0;
  uint32_t high = 0;
};

// A draw that could have gone another way. It picked one of `sides` equally
// likely values, and every value from `low` up to `high` has the same effect.
struct Draw {
  // Returns whether the seed, if it gets as far as this draw, draws alike.
  bool FallsAlike(uint64_t seed) const {
    return DrawnValue(seed, role, position, sides) - low <
           static_cast<uint32_t>(high - low);
  }
  double probability() const { return static_cast<double>(high - low) / sides; }

  friend bool operator==(const Draw&, const Draw&) = default;

  uint32_t position;
  uint8_t role;
  uint8_t sides;
  uint8_t low;
  uint8_t high;
};

// Receives the draws of the battle that it is passed to. It never allocates.
class DrawLog {
 public:
  static constexpr size_t kCapacity = 2048;

  // Returns the draws of the last battle, which are only its first ones if the
  // log has overflowed.
  std::span<const Draw> draws() const {
    return {draws_.data(), std::min(count_, kCapacity)};
  }
  bool overflowed() const { return count_ > kCapacity; }

  // Makes the next battle ignore its seed, except to choose the leader. Its
  // first draws take these values, of which there may be at most kCapacity, and
  // every later one takes 0. Each value must be below its draw's `sides`.
  void Dictate(std::span<const uint8_t> values) {
    for (size_t i = 0; i < values.size(); ++i) draws_[i].low = values[i];
    dictated_ = values.size();
    dictates_next_ = true;
  }

  // Only the engine calls the rest.
  void Begin() {
    count_ = 0;
    dictates_ = dictates_next_;
    dictates_next_ = false;
  }
  // Returns the value of the next draw, for which the seed gave `drawn`.
  uint32_t ValueFor(uint32_t drawn) const {
    if (!dictates_) return drawn;
    return count_ < dictated_ ? draws_[count_].low : 0;
  }
  void Add(OwnerId role, uint64_t position, uint32_t sides, ValueRange range) {
    if (position > UINT32_MAX) count_ = kCapacity;
    if (count_ < kCapacity) {
      draws_[count_] = {static_cast<uint32_t>(position),
                        static_cast<uint8_t>(role), static_cast<uint8_t>(sides),
                        static_cast<uint8_t>(range.low),
                        static_cast<uint8_t>(range.high)};
    }
    ++count_;
  }

 private:
  size_t count_ = 0;
  size_t dictated_ = 0;
  bool dictates_ = false;
  bool dictates_next_ = false;
  std::array<Draw, kCapacity> draws_ = {};
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_DRAWS_H_
