// Escapes text so that it survives in a cell, although reading trims the cell
// and splits a list. All functions are thread-safe.
//
//   EscapeText("a,b ", kListSeparators)  ->  a\u002cb\u0020

#ifndef LANESIM_SIM_CATALOG_TABLES_ESCAPE_H_
#define LANESIM_SIM_CATALOG_TABLES_ESCAPE_H_

#include <string>
#include <string_view>

namespace lanesim::tables {

inline constexpr char kListSeparators[] = ",;|\n";

// Escapes spaces at either end, control characters, any of `separators`, and
// what would be taken for an escape or for a spreadsheet's error. `text` must
// be UTF-8.
std::string EscapeText(std::string_view text, std::string_view separators);

std::string UnescapeText(std::string_view text);

// Returns whether `text` is the result of a failed formula, such as "#REF!".
bool IsSpreadsheetError(std::string_view text);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_ESCAPE_H_
