// Limits the size of one input: a CSV file, a folder of them, or a workbook. An
// input past a limit is refused before it costs much time or memory.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_LIMITS_H_
#define LANESIM_SIM_BASE_SPREADSHEET_LIMITS_H_

#include <cstdint>

namespace lanesim::spreadsheet {

// This limits one file, or all the tables of a folder together.
inline constexpr int64_t kMaxFileBytes = 16 << 20;

// This limits the workbook parts that are read, so not pictures or charts.
inline constexpr int64_t kMaxUnzippedBytes = 32 << 20;

// This limits the XML tags in one workbook part. A filled cell takes four.
inline constexpr int64_t kMaxTags = 2'000'000;

// This limits a workbook's number formats. Excel allows a few hundred.
inline constexpr int kMaxNumberFormats = 10'000;

// This limits a workbook's worksheets, or a folder's tables.
inline constexpr int kMaxSheets = 100;

// No cell beyond this many rows or columns may hold anything. Cells there that
// are empty, or only formatted, do no harm.
inline constexpr int kMaxRows = 100'000;
inline constexpr int kMaxColumns = 1'000;

// This limits the cells of all sheets together. The empty cells to the left of
// a filled one count, and each row counts as one more. Merged cells are counted
// separately, against the same limit.
inline constexpr int64_t kMaxCells = 1'000'000;

// This limits the UTF-8 text of all cells. Shared strings count at each use.
inline constexpr int64_t kMaxTextBytes = 16 << 20;

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_LIMITS_H_
