// Sets of small numbers, held as the bits of a word.
//
//   for (size_t n : Bits(0b1010u)) ...  // 1, then 3

#ifndef LANESIM_SIM_ENGINE_BITS_H_
#define LANESIM_SIM_ENGINE_BITS_H_

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace lanesim::engine {

// Tells the optimiser a fact that it cannot see. UBSan checks it.
[[gnu::always_inline]] inline void Assume(bool fact) {
  if (!fact) __builtin_unreachable();
}

// Returns the lowest set bit alone, or 0.
template <std::unsigned_integral Word>
Word LowestBit(Word word) {
  return word & -word;
}

// Returns the position of the lowest set bit. `word` must not be 0.
template <std::unsigned_integral Word>
size_t LowestIndex(Word word) {
  Assume(word != 0);
#ifdef __x86_64__
  // GCC puts two needless instructions around this one, in the engine's
  // tightest loops. Every x86-64 processor runs it, as tzcnt or as bsf.
  size_t index = 0;
  asm("rep bsf %1, %0" : "=r"(index) : "r"(uint64_t{word}) : "cc");
  return index;
#else
  return std::countr_zero(word);
#endif
}

// Counts the set bits of a word, and finds one of them by its rank. It has no
// loop, whose end the processor would guess wrongly, and it needs no special
// instruction.
class RankedBits {
 public:
  explicit RankedBits(uint32_t word) : word_(word) {
    uint32_t sums = word - (word >> 1 & 0x55555555);
    sums = (sums & 0x33333333) + (sums >> 2 & 0x33333333);
    totals_ = ((sums + (sums >> 4)) & 0x0F0F0F0F) * kEachByte;
  }

  uint32_t count() const { return totals_ >> 24; }
  // Returns alone the set bit that has `n` below it. `n` is below count().
  uint32_t Nth(uint32_t n) const {
    // A byte's top bit says that its total is above n.
    const uint32_t above = (totals_ + (127 - n) * kEachByte) & 128 * kEachByte;
    const size_t shift = LowestIndex(above) - 7;
    const uint32_t before = totals_ << 8 >> shift & 255;
    return uint32_t{kNthOfByte[word_ >> shift & 255][n - before]} << shift;
  }

 private:
  static constexpr uint32_t kEachByte = 0x01010101;
  static constexpr auto kNthOfByte = [] {
    std::array<std::array<uint8_t, 8>, 256> table = {};
    for (uint32_t byte = 0; byte < 256; ++byte) {
      for (uint32_t rest = byte, n = 0; rest != 0; rest &= rest - 1)
        table[byte][n++] = static_cast<uint8_t>(rest & -rest);
    }
    return table;
  }();

  uint32_t word_;
  // Byte i counts the set bits in bytes 0 to i.
  uint32_t totals_;
};

// Iterates over the positions of a word's set bits, lowest first. It walks a
// copy, so the loop's body may change the original.
template <std::unsigned_integral Word>
class Bits {
 public:
  explicit Bits(Word word) : rest_(word) {}

  Bits begin() const { return *this; }
  Bits end() const { return Bits(0); }
  size_t operator*() const { return LowestIndex(rest_); }
  void operator++() { rest_ &= rest_ - 1; }
  friend bool operator==(Bits, Bits) = default;

 private:
  Word rest_;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_BITS_H_
