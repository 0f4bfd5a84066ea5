// Reads the sheets of a folder, a CSV file or a workbook. Thread-safe.

#ifndef LANESIM_SIM_SHEETS_READ_H_
#define LANESIM_SIM_SHEETS_READ_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/sheets/sheet.h"

namespace lanesim::sheets {

// Whether `path` is a folder, or is named as a spreadsheet: .csv, .tsv or .xlsx
// in any case. Also true for the likes of .xls and .ods, so that ReadSheets can
// say how to save them.
bool HoldsSheets(const std::string& path);

// A folder gives its .csv, .tsv and .txt files in the order of their names,
// without hidden files and the lock files of Office and LibreOffice. A workbook
// gives its worksheets, and any other file is one table.
//
// A missing `path` is NotFound. Other bad input is InvalidArgument, with a line
// for each file or worksheet at fault. limits.h applies.
absl::StatusOr<std::vector<Sheet>> ReadSheets(const std::string& path);

}  // namespace lanesim::sheets

#endif  // LANESIM_SIM_SHEETS_READ_H_
