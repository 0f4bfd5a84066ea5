// Writes sheets as files. The same sheets always give the same bytes, and no
// file is replaced unless all could be written.
//
// Cells must be UTF-8. A path that cannot be written, or a name that cannot be
// a file's or a worksheet's, is InvalidArgument. Thread-safe.

#ifndef LANESIM_SIM_SHEETS_WRITE_H_
#define LANESIM_SIM_SHEETS_WRITE_H_

#include <string>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "sim/sheets/sheet.h"

namespace lanesim::sheets {

// Writes each sheet as NAME.csv. Makes `folder` if need be, and leaves its
// other files alone.
absl::Status WriteCsvFolder(absl::Span<const Sheet> sheets,
                            const std::string& folder);

// Each sheet's first row is its header: bold, frozen and with a filter. A
// kNumber cell such as "-3" or "15%" is a number, unless it has more digits
// than Excel keeps. All else is text.
absl::Status WriteWorkbook(absl::Span<const Sheet> sheets,
                           const std::string& path);

}  // namespace lanesim::sheets

#endif  // LANESIM_SIM_SHEETS_WRITE_H_
