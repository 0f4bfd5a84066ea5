// The most that one input may hold: a CSV file, a folder of them, or a
// workbook. An input past a limit is refused before it costs much time or
// memory.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_LIMITS_H_
#define LANESIM_SIM_BASE_SPREADSHEET_LIMITS_H_

#include <cstdint>

namespace lanesim::spreadsheet {

// Of a file, or of all the tables of a folder together.
inline constexpr int64_t kMaxFileBytes = 16 << 20;

// Of the parts of a workbook that are read. Pictures and charts are not.
inline constexpr int64_t kMaxUnzippedBytes = 32 << 20;

// XML tags in one part of a workbook. A cell with a value takes four.
inline constexpr int64_t kMaxTags = 2'000'000;

// Number formats that a workbook defines. Excel allows a few hundred.
inline constexpr int kMaxNumberFormats = 10'000;

// Worksheets, or a folder's tables.
inline constexpr int kMaxSheets = 100;

// The last row and column that may hold anything. Cells beyond them that are
// empty, or only formatted, do no harm.
inline constexpr int kMaxRows = 100'000;
inline constexpr int kMaxColumns = 1'000;

// In all sheets. The empty cells to the left of a filled one count, and so does
// each row, as one. Merged cells have the same limit.
inline constexpr int64_t kMaxCells = 1'000'000;

// Of all cells, as UTF-8. A workbook's shared string counts at each use.
inline constexpr int64_t kMaxTextBytes = 16 << 20;

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_LIMITS_H_
