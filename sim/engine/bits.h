// Sets of small numbers, held as the bits of a word.
//
//   for (int n : Bits(0b1010u)) ...  // 1, then 3

#ifndef LANESIM_SIM_ENGINE_BITS_H_
#define LANESIM_SIM_ENGINE_BITS_H_

#include <bit>
#include <concepts>

namespace lanesim::engine {

// The positions of a word's set bits, lowest first. It walks a copy, so the
// loop's body may change the original.
template <std::unsigned_integral Word>
class Bits {
 public:
  explicit Bits(Word word) : rest_(word) {}

  Bits begin() const { return *this; }
  Bits end() const { return Bits(0); }
  int operator*() const { return std::countr_zero(rest_); }
  void operator++() { rest_ &= rest_ - 1; }
  friend bool operator==(Bits, Bits) = default;

 private:
  Word rest_;
};

// The lowest set bit alone, or 0.
template <std::unsigned_integral Word>
Word LowestBit(Word word) {
  return word & -word;
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_BITS_H_
