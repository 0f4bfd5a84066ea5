#include "sim/base/text/whole_number.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

#include "absl/numeric/int128.h"
#include "absl/strings/ascii.h"

namespace lanesim::text {
namespace {

// Values stop growing here, so that no input overflows.
constexpr absl::int128 kPast64Bits = absl::MakeInt128(1, 0);

bool TakeOneOf(std::string_view characters, std::string_view& text) {
  if (text.empty() || characters.find(text[0]) == std::string_view::npos)
    return false;
  text.remove_prefix(1);
  return true;
}

int TakeSign(std::string_view& text) {
  if (TakeOneOf("-", text)) return -1;
  TakeOneOf("+", text);
  return 1;
}

std::string_view TakeDigits(std::string_view& text) {
  size_t count = 0;
  while (count < text.size() && absl::ascii_isdigit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

absl::int128 WithDigit(absl::int128 value, char digit) {
  return std::min(value * 10 + (digit - '0'), kPast64Bits);
}

}  // namespace

std::optional<absl::int128> ParseWholeNumber(std::string_view text) {
  const int sign = TakeSign(text);
  const std::string_view whole = TakeDigits(text);
  const std::string_view fraction =
      TakeOneOf(".", text) ? TakeDigits(text) : "";
  absl::int128 exponent = 0;
  if (TakeOneOf("eE", text)) {
    const int exponent_sign = TakeSign(text);
    const std::string_view digits = TakeDigits(text);
    if (digits.empty()) return std::nullopt;
    for (const char digit : digits) exponent = WithDigit(exponent, digit);
    exponent *= exponent_sign;
  }
  if (whole.empty() || !text.empty()) return std::nullopt;

  // This counts the digits that are still to come before the decimal point.
  absl::int128 places = exponent + std::ssize(whole);
  absl::int128 value = 0;
  for (const std::string_view digits : {whole, fraction}) {
    for (const char digit : digits) {
      if (places-- > 0) {
        value = WithDigit(value, digit);
      } else if (digit != '0') {
        return std::nullopt;
      }
    }
  }
  for (; places > 0 && value != 0 && value != kPast64Bits; --places)
    value = WithDigit(value, '0');
  return value * sign;
}

}  // namespace lanesim::text
