// Lays sheets out as a workbook, as write.h describes. Thread-safe.

#ifndef LANESIM_SIM_SHEETS_WORKBOOK_WRITER_H_
#define LANESIM_SIM_SHEETS_WORKBOOK_WRITER_H_

#include <string>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "sim/sheets/sheet.h"

namespace lanesim::sheets {

// Writes straight to `file`, which errors call `place`, and may leave it
// incomplete.
absl::Status FillWorkbook(absl::Span<const Sheet> sheets,
                          const std::string& file, const std::string& place);

}  // namespace lanesim::sheets

#endif  // LANESIM_SIM_SHEETS_WORKBOOK_WRITER_H_
