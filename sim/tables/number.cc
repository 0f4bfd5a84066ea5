#include "sim/tables/number.h"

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
#include "sim/tables/words.h"
#include "sim/text/number.h"
#include "sim/text/quote.h"

namespace lanesim::tables {
namespace {

enum class Measure : uint8_t { kPlain, kPercent, kTime };

struct Suffix {
  std::string_view text;
  Measure measure = Measure::kPlain;
  bool seconds = false;
};

// A suffix comes before any that it ends in.
constexpr auto kSuffixes = std::to_array<Suffix>({
    {"%", Measure::kPercent},
    {"ms", Measure::kTime},
    {"msec", Measure::kTime},
    {"밀리초", Measure::kTime},
    {"seconds", Measure::kTime, true},
    {"secs", Measure::kTime, true},
    {"sec", Measure::kTime, true},
    {"s", Measure::kTime, true},
    {"초", Measure::kTime, true},
    {""},
});

struct Notation {
  char group;
  char point;
};

// The first that fits is taken, so "1,200" is twelve hundred.
constexpr auto kNotations = std::to_array<Notation>(
    {{',', '.'}, {'.', ','}, {' ', '.'}, {' ', ','}, {'\'', '.'}});
constexpr Notation kDecimalComma = kNotations[1];

bool AllDigits(const std::string& text) {
  return absl::c_all_of(text, absl::ascii_isdigit);
}

// `text` as digits, a point and digits, if it is written in `notation`.
std::optional<std::string> Plain(const std::string& text, Notation notation) {
  const std::pair<std::string, std::string> halves =
      absl::StrSplit(text, absl::MaxSplits(notation.point, 1));
  const auto& [whole, fraction] = halves;
  const std::vector<std::string> groups = absl::StrSplit(whole, notation.group);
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

// A number taken apart.
struct Written {
  bool negative = false;
  // With its separators.
  std::string digits;
  // Such as "e+03", or empty.
  std::string exponent;
  Suffix suffix;
};

Written TakeApart(const std::string& folded) {
  std::string_view text = folded;
  Written written;
  written.suffix = *std::ranges::find_if(
      kSuffixes, [&](const Suffix& s) { return text.ends_with(s.text); });
  text.remove_suffix(written.suffix.text.size());
  written.negative = text.starts_with('-');
  if (written.negative || text.starts_with('+')) text.remove_prefix(1);
  text = Trim(text);
  const size_t exponent = std::min(text.find('e'), text.size());
  written.digits = text.substr(0, exponent);
  written.exponent = text.substr(exponent);
  return written;
}

// Whether `words` beside a number change its size or its unit, as "k" does.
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

// A workbook's number without the words of its format, if those only say what
// is counted, as in "150 HP" or "Lv.3".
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

Measure MeasureOf(std::string_view field) {
  if (field.ends_with("_pct") || field.ends_with("_pcts"))
    return Measure::kPercent;
  return field.ends_with("_ms") ? Measure::kTime : Measure::kPlain;
}

const char* Takes(Measure measure) {
  constexpr std::array kWords = {"a plain number", "a percentage", "a time"};
  return kWords[static_cast<int>(measure)];
}

// Why a number that has a fraction cannot be taken.
const char* WhyNotWhole(const Written& written, Measure measure) {
  if (!Plain(written.digits, kNotations.front()) && !written.suffix.seconds) {
    return "is ambiguous: a comma sets off three digits, as in 1,200, and the "
           "number must be whole";
  }
  if (written.suffix.measure != Measure::kPlain || measure == Measure::kPlain) {
    return measure == Measure::kTime ? "is not a whole number of milliseconds"
                                     : "is not a whole number";
  }
  return measure == Measure::kTime
             ? "is ambiguous: write whole milliseconds, or add the unit, as in "
               "1500 or 1.5s"
             : "is ambiguous: write a whole percentage, as in 15 or 15%";
}

}  // namespace

absl::StatusOr<int64_t> ReadNumber(const sheets::Cell& cell,
                                   std::string_view field) {
  const auto fault = [&](const auto&... cause) {
    return absl::InvalidArgumentError(
        absl::StrCat(text::Quote(cell.text), " ", cause...));
  };
  const Measure measure = MeasureOf(field);
  // Beside a time or a percentage, any word may be a unit, such as "min".
  const bool may_be_labelled =
      cell.kind == sheets::Cell::Kind::kNumber && measure == Measure::kPlain;
  const std::string folded = Fold(cell.text);
  const Written written =
      TakeApart(may_be_labelled ? WithoutLabel(folded) : folded);
  const Suffix& suffix = written.suffix;
  std::optional<std::string> plain;
  for (const Notation notation : kNotations) {
    if (!plain) plain = Plain(written.digits, notation);
  }
  if (!plain || !text::ParseWholeNumber("0" + written.exponent) ||
      (suffix.seconds && !written.exponent.empty())) {
    return fault("is not a number",
                 cell.kind == sheets::Cell::Kind::kNumber
                     ? " as its number format shows it; format the cell as "
                       "General, and type what is meant"
                     : "");
  }
  if (suffix.measure != Measure::kPlain && suffix.measure != measure) {
    return fault("is ", Takes(suffix.measure), ", but this column takes ",
                 Takes(measure));
  }
  const std::optional<std::string> other = Plain(written.digits, kDecimalComma);
  // A workbook's number has no separators, and 1.500s can only be a fraction.
  if (other && other != plain && cell.kind == sheets::Cell::Kind::kText &&
      written.digits.find(',') == std::string::npos && !suffix.seconds &&
      written.exponent.empty()) {
    return fault(
        "is ambiguous: the point may set off thousands or a "
        "fraction; write the whole number without it");
  }
  const std::optional<absl::int128> number = text::ParseWholeNumber(
      *plain + (suffix.seconds ? "e3" : written.exponent));
  if (!number) return fault(WhyNotWhole(written, measure));
  if (*number > std::numeric_limits<int64_t>::max()) {
    return fault("is too large");
  }
  return static_cast<int64_t>(written.negative ? -*number : *number);
}

}  // namespace lanesim::tables
