#include "service/cli/rows/cells.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "service/cli/print/message_json.h"
#include "service/cli/rows/row_format.h"
#include "sim/base/spreadsheet/formula_guard.h"

namespace lanesim::cli {
namespace {

// One of the readers takes each of these for something other than text.
constexpr auto kTypedWords = std::to_array<std::string_view>(
    {"",    "#n/a", "#n/a n/a", "#na",  "1.#ind",   "1.#qnan", "<na>",
     "n/a", "na",   "nan",      "none", "null",     "true",    "false",
     "t",   "f",    "yes",      "no",   "infinity", "inf",     "epoch"});

// `text` must be in lower case.
bool LooksLikeNumberOrDate(std::string_view text) {
  const size_t start = text.find_first_not_of("+-.");
  if (start == std::string_view::npos || !absl::ascii_isdigit(text[start]))
    return false;
  // A time may end in the name of any zone.
  const size_t colon = text.find(':');
  if (colon != std::string_view::npos)
    return absl::ascii_isdigit(text[colon - 1]);
  const bool has_base = text.starts_with("0x") || text.starts_with("0b");
  return text.find_first_not_of(has_base ? "0123456789abcdefx_"
                                         : "0123456789+-.,/_ e") ==
         std::string_view::npos;
}

bool NeedsApostrophe(const std::string& text) {
  if (text.starts_with('\'') || spreadsheet::NeedsFormulaGuard(text))
    return true;
  const std::string folded =
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  return std::ranges::count(kTypedWords, folded) > 0 ||
         LooksLikeNumberOrDate(folded);
}

}  // namespace

std::string TextCell(RowFormat format, const std::string& text) {
  if (format == RowFormat::kJsonl) return JsonString(text);
  const bool is_guarded = NeedsApostrophe(text);
  // Inside quotes, DuckDB would take the apostrophe of '7 for an escape.
  if (is_guarded && text.find_first_of(",;\t\"\r\n") == std::string::npos)
    return "'" + text;
  return absl::StrCat(is_guarded ? "\"'" : "\"",
                      absl::StrReplaceAll(text, {{"\"", "\"\""}}), "\"");
}

std::string WordCell(RowFormat format, const std::string& word) {
  return format == RowFormat::kJsonl ? JsonString(word) : word;
}

SeedSpelling ChooseSeedSpelling(RowFormat format, const SeedSurvey& seeds) {
  if (!seeds.any_wide) return {};
  // In CSV, DuckDB rounds wide numbers, but keeps those with a leading zero as
  // text. pandas rounds them if only some of its blocks have one, but keeps
  // those with an underscore as text.
  if (format == RowFormat::kCsv)
    return {.prefix = seeds.fits_sample ? "0" : "0_"};
  // In JSON, DuckDB refuses a wide number unless its sample had one, and pandas
  // rounds a wide string of decimal digits.
  if (seeds.fits_sample || seeds.wide_in_sample) return {};
  return {.prefix = "\"0x", .base = 16, .suffix = "\""};
}

}  // namespace lanesim::cli
