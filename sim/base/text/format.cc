#include "sim/base/text/format.h"

#include <iterator>

namespace lanesim::text {

std::string FormatInteger(int64_t number) {
  std::string digits = std::to_string(number);
  const int first_digit = number < 0 ? 1 : 0;
  for (auto at = std::ssize(digits) - 3; at > first_digit; at -= 3) {
    digits.insert(at, ",");
  }
  return digits;
}

std::string FormatCount(int64_t number, std::string_view noun) {
  return FormatInteger(number) + " " + std::string(noun) +
         (number == 1 ? "" : "s");
}

}  // namespace lanesim::text
