// Keeps a spreadsheet from running text as a formula, by putting an apostrophe
// before it. That apostrophe is called the guard.
//
//   AddFormulaGuard("=1+1")   ->  '=1+1
//   AddFormulaGuard("'=1+1")  ->  ''=1+1
//   AddFormulaGuard("-5")     ->  -5
//
// For any text, DropFormulaGuard(AddFormulaGuard(text)) is that text.
// Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_FORMULA_GUARD_H_
#define LANESIM_SIM_BASE_SPREADSHEET_FORMULA_GUARD_H_

#include <string>
#include <string_view>

namespace lanesim::spreadsheet {

// Returns whether `text` starts, after any spaces and apostrophes, with a tab,
// a line break or one of = + - @ in normal or full width. A plain negative
// number needs no guard.
bool NeedsFormulaGuard(std::string_view text);

// Returns whether DropFormulaGuard would change `text`. It leaves "'tis" alone.
bool HasFormulaGuard(std::string_view text);

std::string AddFormulaGuard(std::string_view text);
std::string DropFormulaGuard(std::string_view text);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_FORMULA_GUARD_H_
