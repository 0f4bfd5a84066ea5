// Reads CSV as people save it, and writes it so that Excel opens it.
// Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_CSV_H_
#define LANESIM_SIM_BASE_SPREADSHEET_CSV_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim/base/spreadsheet/sheet.h"
#include "sim/base/spreadsheet/sheet_builder.h"

namespace lanesim::spreadsheet {

// Parses a CSV file. It accepts the encodings of text/encoding.h, any line
// ends, and commas, semicolons or tabs between cells. An opening line such as
// "sep=;" is obeyed and, as in Excel, is not a row. Spaces around a cell are
// dropped unless they are in quotes. So are the empty cells that end a row and
// the empty rows that end the file. A CRLF within a cell reads as "\n".
//
// `name` and `place` become the Sheet's. Bad input, or input past limits.h,
// gives InvalidArgument with a message that starts with `place`.
absl::StatusOr<Sheet> ParseCsv(std::string_view bytes, std::string name,
                               std::string place);

// Parses one of several CSV files that share the limits through `budget`.
absl::StatusOr<Sheet> ParseCsv(std::string_view bytes, std::string name,
                               std::string place, InputBudget& budget);

// Returns `sheet` as UTF-8 with a byte order mark, commas and CRLF. Text that a
// spreadsheet would take for a formula gets the apostrophe of formula_guard.h,
// which ParseCsv removes.
std::string FormatCsv(const Sheet& sheet);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_CSV_H_
