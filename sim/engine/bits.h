// Sets of small numbers, held as the bits of a word.
//
//   for (size_t n : Bits(0b1010u)) ...  // 1, then 3

#ifndef LANESIM_SIM_ENGINE_BITS_H_
#define LANESIM_SIM_ENGINE_BITS_H_

#include <bit>
#include <concepts>
#include <cstddef>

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
  return static_cast<unsigned>(std::countr_zero(word));
}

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
