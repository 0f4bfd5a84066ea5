// Works out what separates the cells of a CSV file. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_DELIMITER_H_
#define LANESIM_SIM_BASE_SPREADSHEET_DELIMITER_H_

#include <string_view>

namespace lanesim::spreadsheet {

// A comma, a semicolon or a tab, judged by the first lines of `text`.
//
// Counting them is not enough: every row may hold "1,200" or "a;b;c", and a
// title may hold anything. But a header holds no other one than the right one,
// which then goes on in each row below it.
char FindDelimiter(std::string_view text);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_DELIMITER_H_
