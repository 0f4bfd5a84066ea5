#include "sim/base/spreadsheet/formula_guard.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "sim/base/spreadsheet/decimal.h"

namespace lanesim::spreadsheet {
namespace {

// Skips the characters that a Korean keyboard or a web page puts in place of a
// space.
std::string_view SkipSpecialSpaces(std::string_view text) {
  while (text.starts_with("\u3000") || text.starts_with("\u00A0"))
    text.remove_prefix(text.starts_with("\u3000") ? 3 : 2);
  return text;
}

bool OpensLikeFormula(std::string_view text) {
  // East Asian editions of Excel take the full-width signs, too.
  constexpr std::string_view kSigns[] = {"=",  "+",  "-",  "@",  "\t", "\r",
                                         "\n", "＝", "＋", "－", "＠"};
  while ((text = SkipSpecialSpaces(text)).starts_with('\'') ||
         text.starts_with(' '))
    text.remove_prefix(1);
  return std::ranges::any_of(
      kSigns, [text](std::string_view sign) { return text.starts_with(sign); });
}

}  // namespace

bool NeedsFormulaGuard(std::string_view text) {
  return OpensLikeFormula(text) && !IsPlainNumber(text);
}

bool HasFormulaGuard(std::string_view text) {
  return SkipSpecialSpaces(text).starts_with('\'') && OpensLikeFormula(text);
}

std::string AddFormulaGuard(std::string_view text) {
  return std::string(NeedsFormulaGuard(text) ? "'" : "").append(text);
}

std::string DropFormulaGuard(std::string_view text) {
  return std::string(HasFormulaGuard(text) ? SkipSpecialSpaces(text).substr(1)
                                           : text);
}

}  // namespace lanesim::spreadsheet
