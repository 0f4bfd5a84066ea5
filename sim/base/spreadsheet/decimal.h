// Numbers as a spreadsheet shows them. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_DECIMAL_H_
#define LANESIM_SIM_BASE_SPREADSHEET_DECIMAL_H_

#include <optional>
#include <string>
#include <string_view>

namespace lanesim::spreadsheet {

// Whether `text` is a decimal with nothing but a minus sign before it and a
// percent sign after it, such as "7", "-0.5" or "15%".
bool IsPlainNumber(std::string_view text);

// A workbook's stored number, such as "1.1499999999999999E2", as a plain one of
// at most 15 significant digits: "115". It is multiplied by ten to the power of
// `shift`. Nothing if it is not a finite number.
std::optional<std::string> FormatStoredNumber(std::string_view stored,
                                              int shift);

// What a workbook stores for `text`: 0.15 for "15%". Nothing unless it is a
// plain number of at most 15 digits.
std::optional<double> ParsePlainNumber(std::string_view text);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_DECIMAL_H_
