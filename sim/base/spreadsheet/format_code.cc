#include "sim/base/spreadsheet/format_code.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "sim/base/text/utf8.h"

namespace lanesim::spreadsheet {
namespace {

using Shows = FormatSection::Shows;

bool HasOnly(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

// Returns the length of the first token of `code`: a character, a keyword,
// quoted text, an escaped character, or something in brackets.
size_t CodeTokenSize(std::string_view code) {
  const std::string start =
      absl::AsciiStrToLower(std::string(code.substr(0, 9)));
  for (const std::string_view keyword : {"general", "g/표준", "e+", "e-"}) {
    if (start.starts_with(keyword)) return keyword.size();
  }
  if (code[0] == '"' || code[0] == '[') {
    return std::min(code.find(code[0] == '"' ? '"' : ']', 1), code.size() - 1) +
           1;
  }
  const size_t escape =
      code.size() > 1 && HasOnly(code.substr(0, 1), "\\_*") ? 1 : 0;
  return escape + text::FirstCharacter(code.substr(escape)).bytes;
}

// Reads the tokens of one section.
class SectionParser {
 public:
  void Add(std::string_view token) {
    const std::string word = absl::AsciiStrToLower(std::string(token));
    // These two only pad the cell.
    if (token[0] == '_' || token[0] == '*') return;
    if (token[0] == '"') {
      AddText(token.substr(1, token.size() - 2));
    } else if (token[0] == '\\') {
      AddText(token.substr(1));
    } else if (token[0] == '[') {
      AddBracket(token.substr(1, token.size() - 2));
    } else if (word == "general" || word == "g/표준" || word == "@") {
      section_.takes_text = word == "@";
      Show(section_.shows == Shows::kNoValue ? Shows::kValue : Shows::kOther);
    } else if (word == "e+" || word == "e-") {
      Show(Shows::kScientific);
    } else if (HasOnly(word, "0#?")) {
      AddPlace(word == "0");
    } else if (word == "." && !past_point_ && section_.after.empty()) {
      past_point_ = true;
    } else if (word == "," && section_.shows == Shows::kDigits) {
      ++section_.thousands;
    } else if (HasOnly(word, "ymdhs")) {
      Show(Shows::kDate);
    } else {
      if (word == "%") ++section_.percents;
      has_era_or_weekday_ = has_era_or_weekday_ || HasOnly(word, "abeg");
      AddText(token);
    }
  }

  FormatSection Finish() && {
    if (section_.shows == Shows::kNoValue && has_era_or_weekday_)
      Show(Shows::kDate);
    return std::move(section_);
  }

 private:
  void Show(Shows shows) {
    if (section_.shows != Shows::kDate && section_.shows != Shows::kOther)
      section_.shows = shows;
  }

  void AddText(std::string_view text) {
    (section_.shows == Shows::kNoValue ? section_.before : section_.after) +=
        text;
  }

  void AddPlace(bool is_zero) {
    // The exponent's digits are never cut.
    if (section_.shows == Shows::kScientific) return;
    // Only a space, which sets off thousands, may stand among the digits.
    Show(HasOnly(section_.after, " \u00A0") ? Shows::kDigits : Shows::kOther);
    section_.after.clear();
    section_.thousands = 0;
    ++(past_point_ ? section_.decimal_places : section_.whole_places);
    if (is_zero)
      ++(past_point_ ? section_.decimal_zeros : section_.whole_zeros);
  }

  // Reads the inside of brackets, such as `$₩-412`, `>=1000`, `h` or `Red`.
  void AddBracket(std::string_view inside) {
    const size_t signs =
        std::min(inside.find_first_not_of("<>="), inside.size());
    if (inside.starts_with('$')) {
      AddText(inside.substr(0, inside.find('-')).substr(1));
    } else if (signs > 0) {
      section_.comparison = inside.substr(0, signs);
      if (!absl::SimpleAtod(std::string(inside.substr(signs)),
                            &section_.bound)) {
        Show(Shows::kOther);
      }
    } else if (HasOnly(inside, "hmsHMS")) {
      Show(Shows::kDate);
    } else {
      section_.colored = true;
    }
  }

  FormatSection section_;
  bool past_point_ = false;
  bool has_era_or_weekday_ = false;
};

}  // namespace

std::vector<FormatSection> ParseFormatCode(std::string_view code) {
  // Excel allows 255 characters and four sections.
  constexpr size_t kMaxCodeBytes = 1024;
  constexpr size_t kMaxSections = 4;
  if (code.empty()) return {{.shows = Shows::kValue}};
  if (code.size() > kMaxCodeBytes || !text::IsUtf8(code))
    return {{.shows = Shows::kOther}};
  std::vector<FormatSection> sections;
  SectionParser parser;
  while (!code.empty()) {
    const std::string_view token = code.substr(0, CodeTokenSize(code));
    code.remove_prefix(token.size());
    if (token == ";") {
      sections.push_back(std::exchange(parser, {}).Finish());
      if (sections.size() == kMaxSections) return sections;
    } else {
      parser.Add(token);
    }
  }
  sections.push_back(std::move(parser).Finish());
  return sections;
}

}  // namespace lanesim::spreadsheet
