// Collects the cells that a reader finds into a Sheet, and enforces the limits
// of limits.h.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_SHEET_BUILDER_H_
#define LANESIM_SIM_BASE_SPREADSHEET_SHEET_BUILDER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "sim/base/spreadsheet/limits.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::spreadsheet {

// Counts how much more the sheets of one input may hold together.
struct InputBudget {
  int64_t cells = kMaxCells;
  int64_t text_bytes = kMaxTextBytes;
  int64_t merged_cells = kMaxCells;

  bool exceeded() const {
    return cells < 0 || text_bytes < 0 || merged_cells < 0;
  }
};

// Rows and columns count from 0, and must not be negative. Not thread-safe.
class SheetBuilder {
 public:
  // `budget` must outlive the builder.
  SheetBuilder(std::string name, std::string place, InputBudget& budget)
      : sheet_{std::move(name), std::move(place)}, budget_(budget) {}

  // Stores a cell. Cells may come in any order. An empty one is ignored, even
  // past the limits.
  absl::Status Put(int64_t row, int64_t column, Cell cell);

  // Merges cells as Sheet::merges describes. Call it only after all cells have
  // been put. The cells that the first one covers are dropped, since a
  // spreadsheet does not show them.
  absl::Status Merge(CellRange range);

  // Returns the CellFault for a cell of this sheet.
  absl::Status Fault(int64_t row, int64_t column, std::string_view cause) const;

  Sheet Finish() &&;

 private:
  Sheet sheet_;
  InputBudget& budget_;
};

// Returns InvalidArgument, with the message "PLACE: row 3, column B: CAUSE".
absl::Status CellFault(std::string_view place, int64_t row, int64_t column,
                       std::string_view cause);

// Returns a column's name: "A" for column 0, and "AA" for column 26.
std::string ColumnLetters(int64_t column);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_SHEET_BUILDER_H_
