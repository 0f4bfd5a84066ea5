#include "sim/replay/rounded_seed.h"

#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <string>

namespace lanesim::replay {
namespace {

// Prints `number` as "1.25e+19", and returns its digits up to the last that is
// not zero. Without a `precision`, it takes the fewest digits that identify it.
std::string SignificantDigits(double number, auto... precision) {
  std::array<char, 32> buffer = {};
  std::to_chars(buffer.data(), buffer.data() + buffer.size() - 1, number,
                std::chars_format::scientific, precision...);
  std::string digits = buffer.data();
  digits.resize(digits.find('e'));
  std::erase(digits, '.');
  return digits.erase(digits.find_last_not_of('0') + 1);
}

}  // namespace

bool LooksRounded(uint64_t seed) {
  if (seed < uint64_t{1} << 53) return false;
  // Some releases of protobuf.js turn every Number from 2^63 on into this.
  if (seed == std::numeric_limits<int64_t>::max()) return true;
  std::string digits = std::to_string(seed);
  digits.erase(digits.find_last_not_of('0') + 1);
  const auto nearest = static_cast<double>(seed);
  // These count the digits after the point. The first gives the exact value,
  // and the second what C's "%.17g" prints.
  constexpr int kAllDigits = 19;
  constexpr int kRoundTripDigits = 16;
  return digits == SignificantDigits(nearest, kAllDigits) ||
         digits == SignificantDigits(nearest, kRoundTripDigits) ||
         digits == SignificantDigits(nearest);
}

}  // namespace lanesim::replay
