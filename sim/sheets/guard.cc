#include "sim/sheets/guard.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "sim/sheets/decimal.h"

namespace lanesim::sheets {
namespace {

bool OpensLikeFormula(std::string_view text) {
  // East Asian editions of Excel take the full-width signs, too.
  constexpr std::string_view kSigns[] = {"=",  "+",  "-",  "@",  "\t", "\r",
                                         "\n", "＝", "＋", "－", "＠"};
  text.remove_prefix(std::min(text.find_first_not_of("' "), text.size()));
  return std::ranges::any_of(
      kSigns, [text](std::string_view sign) { return text.starts_with(sign); });
}

}  // namespace

bool NeedsGuard(std::string_view text) {
  return OpensLikeFormula(text) && !IsPlainNumber(text);
}

bool HasGuard(std::string_view text) {
  return text.starts_with('\'') && OpensLikeFormula(text);
}

std::string AddGuard(std::string_view text) {
  return std::string(NeedsGuard(text) ? "'" : "").append(text);
}

std::string DropGuard(std::string_view text) {
  return std::string(text.substr(HasGuard(text) ? 1 : 0));
}

}  // namespace lanesim::sheets
