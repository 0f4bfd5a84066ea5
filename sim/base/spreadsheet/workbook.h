// Reads .xlsx workbooks from any program, and writes them. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_WORKBOOK_H_
#define LANESIM_SIM_BASE_SPREADSHEET_WORKBOOK_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::spreadsheet {

// Returns the worksheets in the order of their tabs, hidden ones too. Each
// one's place is "PLACE[NAME]". A formula reads as its stored value if the
// workbook was calculated. A number reads as number_format.h shows it, to
// Excel's 15 digits, and a boolean as the text TRUE or FALSE. As with CSV, no
// row ends in an empty cell, and no sheet in an empty row.
//
// Bad input, or input past limits.h, gives InvalidArgument. Its message has a
// line for each worksheet at fault, which starts with `place`.
absl::StatusOr<std::vector<Sheet>> ParseWorkbook(std::string_view bytes,
                                                 const std::string& place);

// Returns the bytes of the file, which are always the same for the same sheets.
// Each sheet's first row is its header: bold, frozen and with a filter. A
// kNumber cell such as "-3" or "15%" is stored as a number, unless it has more
// digits than Excel keeps. All else is stored as text, and must be UTF-8.
//
// An error's message starts with `place`. Its code is InvalidArgument for a
// name or a cell that a workbook cannot hold, and DataLoss if the temporary
// files cannot be written.
absl::StatusOr<std::string> FormatWorkbook(absl::Span<const Sheet> sheets,
                                           const std::string& place);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_WORKBOOK_H_
