#include "sim/catalog/tables/number.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/whole_number.h"
#include "sim/catalog/tables/cell_text.h"
#include "sim/catalog/terms.h"

namespace lanesim::tables {
namespace {

using catalog::Quantity;

struct Suffix {
  std::string_view text;
  Quantity quantity = Quantity::kPlain;
  bool seconds = false;
};

// The first match wins, so "ms" must come before "s".
constexpr auto kSuffixes = std::to_array<Suffix>({
    {"%", Quantity::kPercent},
    {"ms", Quantity::kTime},
    {"msec", Quantity::kTime},
    {"밀리초", Quantity::kTime},
    {"seconds", Quantity::kTime, true},
    {"secs", Quantity::kTime, true},
    {"sec", Quantity::kTime, true},
    {"s", Quantity::kTime, true},
    {"초", Quantity::kTime, true},
    {""},
});

struct Separators {
  char group;
  char point;
};

// The first pair that fits wins, so "1,200" is twelve hundred.
constexpr auto kSeparators = std::to_array<Separators>(
    {{',', '.'}, {'.', ','}, {' ', '.'}, {' ', ','}, {'\'', '.'}});
constexpr Separators kDecimalComma = kSeparators[1];

bool AllDigits(const std::string& text) {
  return absl::c_all_of(text, absl::ascii_isdigit);
}

// Rewrites `text` as digits, a point and digits, if it uses these separators.
std::optional<std::string> WithoutSeparators(const std::string& text,
                                             Separators separators) {
  const std::pair<std::string, std::string> halves =
      absl::StrSplit(text, absl::MaxSplits(separators.point, 1));
  const auto& [whole, fraction] = halves;
  const std::vector<std::string> groups =
      absl::StrSplit(whole, separators.group);
  const std::string& first = groups.front();
  const bool well_grouped =
      groups.size() == 1 ||
      (!first.empty() && first.size() <= 3 && first.front() != '0' &&
       std::all_of(groups.begin() + 1, groups.end(),
                   [](const std::string& group) { return group.size() == 3; }));
  const std::string digits = absl::StrJoin(groups, "");
  if (!well_grouped || (digits.empty() && fraction.empty()) ||
      !AllDigits(digits + fraction)) {
    return std::nullopt;
  }
  return absl::StrCat(digits.empty() ? "0" : digits, ".", fraction, "0");
}

// The pieces of a number as it was written.
struct NumberParts {
  bool negative = false;
  // The digits still have their separators.
  std::string digits;
  // The exponent is empty, or a text such as "e+03".
  std::string exponent;
  Suffix suffix;
};

NumberParts SplitNumber(const std::string& folded) {
  std::string_view text = folded;
  NumberParts parts;
  parts.suffix = *std::ranges::find_if(
      kSuffixes, [&](const Suffix& s) { return text.ends_with(s.text); });
  text.remove_suffix(parts.suffix.text.size());
  parts.negative = text.starts_with('-');
  if (parts.negative || text.starts_with('+')) text.remove_prefix(1);
  text = Trim(text);
  const size_t exponent = std::min(text.find('e'), text.size());
  parts.digits = text.substr(0, exponent);
  parts.exponent = text.substr(exponent);
  return parts;
}

// Returns whether `words` beside a number change its size or unit, as "k" does.
bool ChangesNumber(const std::string& words) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"b", "billion", "bn", "hundred", "k", "m", "mil", "million", "millions",
       "mn", "thousand", "thousands"});
  constexpr auto kSigns =
      std::to_array<std::string_view>({"%", "‰", "-", "십", "백", "천", "만",
                                       "억", "百", "千", "万", "萬", "億"});
  const std::vector<std::string> found = WordsOf(words);
  return std::ranges::find_first_of(found, kWords) != found.end() ||
         std::ranges::any_of(kSigns,
                             [&](std::string_view sign) {
                               return words.find(sign) != std::string::npos;
                             }) ||
         std::ranges::any_of(kSuffixes, [&](const Suffix& suffix) {
           return absl::c_linear_search(found, suffix.text);
         });
}

// Removes the words that a number format adds, if they only say what is
// counted, as in "150 HP" or "Lv.3".
std::string WithoutLabel(const std::string& shown) {
  constexpr char kDigits[] = "0123456789";
  size_t first = shown.find_first_of(kDigits);
  if (first == std::string::npos) return shown;
  if (first > 0 && shown[first - 1] == '-') --first;
  const size_t end = shown.find_last_of(kDigits) + 1;
  return ChangesNumber(shown.substr(0, first) + " " + shown.substr(end))
             ? shown
             : shown.substr(first, end - first);
}

const char* QuantityName(Quantity quantity) {
  constexpr std::array kWords = {"a plain number", "a percentage", "a time"};
  return kWords[static_cast<int>(quantity)];
}

// Returns the error text for a number that has a fraction.
const char* WhyNotWhole(const NumberParts& parts, Quantity quantity) {
  if (!WithoutSeparators(parts.digits, kSeparators.front()) &&
      !parts.suffix.seconds) {
    return "is ambiguous: a comma sets off three digits, as in 1,200, and the "
           "number must be whole";
  }
  if (parts.suffix.quantity != Quantity::kPlain ||
      quantity == Quantity::kPlain) {
    return quantity == Quantity::kTime ? "is not a whole number of milliseconds"
                                       : "is not a whole number";
  }
  return quantity == Quantity::kTime
             ? "is ambiguous: write whole milliseconds, or add the unit, as in "
               "1500 or 1.5s"
             : "is ambiguous: write a whole percentage, as in 15 or 15%";
}

}  // namespace

absl::StatusOr<int64_t> ReadNumber(const spreadsheet::Cell& cell,
                                   std::string_view field) {
  const auto fault = [&](const auto&... cause) {
    return absl::InvalidArgumentError(
        absl::StrCat(text::Quote(cell.text), " ", cause...));
  };
  const Quantity quantity = catalog::QuantityOf(field);
  // Beside a time or a percentage, any word may be a unit, such as "min".
  const bool may_be_labelled = cell.kind == spreadsheet::Cell::Kind::kNumber &&
                               quantity == Quantity::kPlain;
  const std::string folded = FoldCell(cell.text);
  const NumberParts parts =
      SplitNumber(may_be_labelled ? WithoutLabel(folded) : folded);
  const Suffix& suffix = parts.suffix;
  std::optional<std::string> plain;
  for (const Separators separators : kSeparators) {
    if (!plain) plain = WithoutSeparators(parts.digits, separators);
  }
  if (!plain || !text::ParseWholeNumber("0" + parts.exponent) ||
      (suffix.seconds && !parts.exponent.empty())) {
    return fault("is not a number",
                 cell.kind == spreadsheet::Cell::Kind::kNumber
                     ? " as its number format shows it; format the cell as "
                       "General, and type what is meant"
                     : "");
  }
  if (suffix.quantity != Quantity::kPlain && suffix.quantity != quantity) {
    return fault("is ", QuantityName(suffix.quantity),
                 ", but this column takes ", QuantityName(quantity));
  }
  const std::optional<std::string> other =
      WithoutSeparators(parts.digits, kDecimalComma);
  // A workbook's number has no separators, and 1.500s can only be a fraction.
  if (other && other != plain && cell.kind == spreadsheet::Cell::Kind::kText &&
      parts.digits.find(',') == std::string::npos && !suffix.seconds &&
      parts.exponent.empty()) {
    return fault(
        "is ambiguous: the point may set off thousands or a "
        "fraction; write the whole number without it");
  }
  const std::optional<absl::int128> number =
      text::ParseWholeNumber(*plain + (suffix.seconds ? "e3" : parts.exponent));
  if (!number) return fault(WhyNotWhole(parts, quantity));
  if (*number > std::numeric_limits<int64_t>::max())
    return fault("is too large");
  return static_cast<int64_t>(parts.negative ? -*number : *number);
}

}  // namespace lanesim::tables
