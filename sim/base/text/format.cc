#include "sim/base/text/format.h"

#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace lanesim::text {
namespace {

std::string SecondsIn(int64_t milliseconds) {
  std::string fraction =
      absl::StrFormat(".%03d", std::abs(milliseconds % 1000));
  fraction.erase(fraction.find_last_not_of(".0") + 1);
  return absl::StrCat(milliseconds < 0 ? "-" : "",
                      FormatInteger(std::abs(milliseconds / 1000)), fraction);
}

}  // namespace

std::string FormatInteger(int64_t number) {
  std::string digits = std::to_string(number);
  const int first_digit = number < 0 ? 1 : 0;
  for (auto at = std::ssize(digits) - 3; at > first_digit; at -= 3)
    digits.insert(at, ",");
  return digits;
}

std::string FormatCount(int64_t number, std::string_view noun) {
  return absl::StrCat(FormatInteger(number), " ", std::string(noun),
                      number == 1 ? "" : "s");
}

std::string FormatDuration(int64_t milliseconds) {
  return SecondsIn(milliseconds) + " s";
}

std::string FormatKoreanDuration(int64_t milliseconds) {
  return SecondsIn(milliseconds) + "초";
}

std::string FormatDuration(double milliseconds, int decimals) {
  return absl::StrFormat("%.*f s", decimals, milliseconds / 1000);
}

}  // namespace lanesim::text
