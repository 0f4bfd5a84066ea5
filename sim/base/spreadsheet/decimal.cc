#include "sim/base/spreadsheet/decimal.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"

namespace lanesim::spreadsheet {
namespace {

constexpr int kExcelDigits = 15;

bool IsDigits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

// Puts the decimal point after the first `whole` of `digits`, and pads with
// zeros if that is outside them.
std::string PlacePoint(std::string digits, int whole) {
  if (whole <= 0) return "0." + std::string(-whole, '0') + digits;
  if (whole < std::ssize(digits)) return digits.insert(whole, ".");
  digits.resize(whole, '0');
  return digits;
}

}  // namespace

bool IsPlainNumber(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  if (text.ends_with('%')) text.remove_suffix(1);
  const size_t point = text.find('.');
  return IsDigits(text.substr(0, point)) &&
         (point == std::string_view::npos || IsDigits(text.substr(point + 1)));
}

std::optional<std::string> FormatStoredNumber(std::string_view stored,
                                              int shift) {
  double value = 0;
  if (!absl::SimpleAtod({stored.data(), stored.size()}, &value) ||
      !std::isfinite(value)) {
    return std::nullopt;
  }
  if (value == 0) return "0";

  // The point is moved in the text, since multiplying would add rounding
  // errors.
  const std::string rounded =
      absl::StrFormat("%.*e", kExcelDigits - 1, std::abs(value));
  const size_t e = rounded.find('e');
  const int whole = std::stoi(rounded.substr(e + 1)) + 1 + shift;
  std::string digits = rounded.substr(0, e).erase(1, 1);
  digits.erase(digits.find_last_not_of('0') + 1);
  return (value < 0 ? "-" : "") + PlacePoint(digits, whole);
}

std::optional<double> ParsePlainNumber(std::string_view text) {
  if (!IsPlainNumber(text) ||
      std::ranges::count_if(text, absl::ascii_isdigit) > kExcelDigits) {
    return std::nullopt;
  }
  std::string number(text);
  if (number.ends_with('%')) number.replace(number.size() - 1, 1, "e-2");
  double value = 0;
  if (!absl::SimpleAtod(number, &value)) return std::nullopt;
  return value;
}

}  // namespace lanesim::spreadsheet
