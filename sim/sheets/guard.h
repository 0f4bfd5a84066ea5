// Keeps a spreadsheet from running text as a formula, with an apostrophe.
//
//   AddGuard("=1+1")   ->  '=1+1
//   AddGuard("'=1+1")  ->  ''=1+1
//   AddGuard("-5")     ->  -5
//
// For any text, DropGuard(AddGuard(text)) is that text. Thread-safe.

#ifndef LANESIM_SIM_SHEETS_GUARD_H_
#define LANESIM_SIM_SHEETS_GUARD_H_

#include <string>
#include <string_view>

namespace lanesim::sheets {

// Whether `text` opens, after any spaces and apostrophes, with a tab, a line
// break or one of = + - @ in either width, and is not just a negative number.
bool NeedsGuard(std::string_view text);

// Whether DropGuard would change `text`. It leaves "'tis" alone.
bool HasGuard(std::string_view text);

std::string AddGuard(std::string_view text);
std::string DropGuard(std::string_view text);

}  // namespace lanesim::sheets

#endif  // LANESIM_SIM_SHEETS_GUARD_H_
