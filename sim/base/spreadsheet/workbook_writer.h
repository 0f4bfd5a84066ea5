// Writes sheets as an .xlsx workbook. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_WORKBOOK_WRITER_H_
#define LANESIM_SIM_BASE_SPREADSHEET_WORKBOOK_WRITER_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::spreadsheet {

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

#endif  // LANESIM_SIM_BASE_SPREADSHEET_WORKBOOK_WRITER_H_
