// Works out what separates the cells of a CSV file. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_DELIMITER_H_
#define LANESIM_SIM_BASE_SPREADSHEET_DELIMITER_H_

#include <string_view>

namespace lanesim::spreadsheet {

// Returns a comma, a semicolon or a tab, judged by the first lines of `text`.
//
// Counting them is not enough: every row may hold "1,200" or "a;b;c", and a
// title may hold anything. So this looks for a header, which holds only one of
// the three, followed by the most rows that hold that one too.
char FindDelimiter(std::string_view text);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_DELIMITER_H_
