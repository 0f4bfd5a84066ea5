#include "sim/base/spreadsheet/number_format.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "sim/base/spreadsheet/decimal.h"
#include "sim/base/spreadsheet/format_code.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/text/quote.h"

namespace lanesim::spreadsheet {
namespace {

using Shows = FormatSection::Shows;

std::string Stripped(std::string text) {
  absl::StripAsciiWhitespace(&text);
  return text;
}

bool MeetsCondition(double value, const FormatSection& section) {
  const auto allows = [&](char sign) {
    return section.comparison.find(sign) != std::string::npos;
  };
  return (value < section.bound && allows('<')) ||
         (value > section.bound && allows('>')) ||
         (value == section.bound && allows('='));
}

// Removes from `words` the symbols that only mark a number as positive and, if
// `negative`, those that mark it as negative.
std::string WithoutSigns(const std::string& words, bool negative) {
  std::string rest =
      absl::StrReplaceAll(words, {{"+", ""}, {"▲", ""}, {"△", ""}, {"↑", ""}});
  if (negative) {
    absl::StrReplaceAll({{"-", ""},
                         {"−", ""},
                         {"(", ""},
                         {")", ""},
                         {"▼", ""},
                         {"▽", ""},
                         {"↓", ""}},
                        &rest);
  }
  return rest;
}

// Returns whether `section` has too few places for `digits`, a decimal without
// a sign.
bool Rounds(const FormatSection& section, std::string digits) {
  const size_t point = digits.find('.');
  if (section.shows == Shows::kDigits) {
    return point != std::string::npos &&
           std::cmp_greater(digits.size() - point - 1, section.decimal_places);
  }
  if (section.shows != Shows::kScientific || digits == "0") return false;
  const size_t whole_digits = std::min(point, digits.size());
  std::erase(digits, '.');
  const size_t significant =
      digits.find_last_not_of('0') - digits.find_first_not_of('0') + 1;
  // The exponent is a multiple of the places before the point.
  const size_t before_point =
      (whole_digits - 1) % std::max(section.whole_places, 1) + 1;
  return significant > before_point + section.decimal_places;
}

// Returns whether the words after the number say how its commas scale it, as in
// 1.5k.
bool NamesItsScale(const FormatSection& section) {
  const std::string word = Stripped(section.after);
  if (section.thousands == 1) return word == "k" || word == "K" || word == "천";
  return section.thousands == 2 && (word == "M" || word == "백만");
}

bool HasDigit(const std::string& words) {
  return std::ranges::any_of(words, absl::ascii_isdigit);
}

// Returns the cell for 0, if `section` shows nothing or only a dash for it.
std::optional<Cell> ZeroWithoutDigits(const FormatSection& section) {
  const bool shows_digit = section.shows != Shows::kNoValue &&
                           (section.shows != Shows::kDigits ||
                            section.whole_zeros + section.decimal_zeros > 0);
  if (shows_digit) return std::nullopt;
  const std::string words = Stripped(section.before + section.after);
  if (words.empty()) return Cell{"0", Cell::Kind::kHiddenZero};
  // Accounting formats show a dash, perhaps after a currency.
  if (words.ends_with('-') || words.ends_with("–") || words.ends_with("—"))
    return Cell{"0", Cell::Kind::kNumber};
  return std::nullopt;
}

}  // namespace

NumberFormat::NumberFormat(std::string_view code)
    : quoted_code_(text::Escape(code, 64)), sections_(ParseFormatCode(code)) {
  if (sections_.size() == 4 || sections_.back().takes_text) {
    text_section_ = std::move(sections_.back());
    sections_.pop_back();
  }
  if (sections_.empty()) sections_.push_back({.shows = Shows::kValue});
}

const FormatSection& NumberFormat::SectionFor(double value) const {
  // Without conditions, the sections are for positive numbers, negative ones
  // and 0, in that order.
  for (size_t i = 0; i + 1 < sections_.size(); ++i) {
    const FormatSection& section = sections_[i];
    const bool by_sign =
        i == 1 ? value < 0 : value > 0 || (value == 0 && sections_.size() == 2);
    if (section.comparison.empty() ? by_sign : MeetsCondition(value, section))
      return section;
  }
  return sections_.back();
}

Cell NumberFormat::Number(std::string_view stored) const {
  const std::optional<std::string> held = FormatStoredNumber(stored, 0);
  double value = 0;
  if (!held || !absl::SimpleAtod(*held, &value)) return DamagedCell();
  const FormatSection& section = SectionFor(value);
  if (section.shows == Shows::kDate) return DateCell();
  if (value == 0) {
    if (std::optional<Cell> zero = ZeroWithoutDigits(section)) return *zero;
  }
  if (section.shows == Shows::kNoValue) {
    Cell words = {Stripped(section.before)};
    return words.text.empty() ? MisleadingCell("hides it", *held) : words;
  }
  const std::string words = section.before + section.after;
  if (section.shows == Shows::kOther || HasDigit(words) ||
      (section.thousands > 0 && Stripped(section.after).empty())) {
    return MisleadingCell("shows another number", *held);
  }

  const bool negative = value < 0;
  // A section that is only for negative numbers supplies the sign itself.
  const bool own_sign =
      negative && (section.comparison.empty()
                       ? &section != &sections_.front() &&
                             sections_.front().comparison.empty()
                       : !MeetsCondition(0, section) && section.bound <= 0);
  if (own_sign && !section.colored && WithoutSigns(words, true) == words)
    return MisleadingCell("hides its sign", *held);
  std::string digits =
      FormatStoredNumber(held->substr(negative ? 1 : 0),
                         2 * section.percents - 3 * section.thousands)
          .value_or("");
  if (Rounds(section, digits)) return MisleadingCell("rounds it", *held);
  if (NamesItsScale(section)) return {*held, Cell::Kind::kNumber};
  const int whole = static_cast<int>(std::min(digits.find('.'), digits.size()));
  digits.insert(0, std::max(section.whole_zeros - whole, 0), '0');
  return {Stripped(absl::StrCat(WithoutSigns(section.before, own_sign),
                                negative ? "-" : "", digits,
                                WithoutSigns(section.after, own_sign))),
          Cell::Kind::kNumber};
}

Cell NumberFormat::Text(Cell cell) const {
  if (cell.kind != Cell::Kind::kText || cell.text.empty()) return cell;
  if (text_section_.shows == Shows::kNoValue)
    return MisleadingCell("hides it", text::Quote(cell.text));
  if (!Stripped(text_section_.before + text_section_.after).empty())
    cell.text = text_section_.before + cell.text + text_section_.after;
  return cell;
}

Cell NumberFormat::MisleadingCell(std::string_view effect,
                                  std::string_view held) const {
  return {absl::StrCat("holds ", std::string(held), ", but its number format ",
                       quoted_code_, " ", std::string(effect),
                       "; format the cell as General, and type what is meant"),
          Cell::Kind::kUnreadable};
}

Cell DateCell() {
  return {
      "is a date or a time; format the cell as General or Text, and type it "
      "again",
      Cell::Kind::kUnreadable};
}

Cell DamagedCell() {
  return {"is damaged; type it again", Cell::Kind::kUnreadable};
}

}  // namespace lanesim::spreadsheet
