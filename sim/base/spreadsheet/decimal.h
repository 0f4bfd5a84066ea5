// Converts between the numbers that a workbook stores and the decimals that it
// shows. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_DECIMAL_H_
#define LANESIM_SIM_BASE_SPREADSHEET_DECIMAL_H_

#include <optional>
#include <string>
#include <string_view>

namespace lanesim::spreadsheet {

// Returns whether `text` is a plain number: a decimal with at most a minus sign
// before it and a percent sign after it, such as "7", "-0.5" or "15%".
bool IsPlainNumber(std::string_view text);

// Turns a stored number, such as "1.1499999999999999E2", into a plain one of at
// most 15 significant digits: "115". The number is first multiplied by ten to
// the power of `shift`. Returns nothing unless it is finite.
std::optional<std::string> FormatStoredNumber(std::string_view stored,
                                              int shift);

// Returns the value that a workbook stores for `text`: 0.15 for "15%". Returns
// nothing unless `text` is a plain number of at most 15 digits.
std::optional<double> ParsePlainNumber(std::string_view text);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_DECIMAL_H_
