// Gathers the cells that a reader finds into a Sheet, within limits.h.

#ifndef LANESIM_SIM_SHEETS_BUILDER_H_
#define LANESIM_SIM_SHEETS_BUILDER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "sim/sheets/limits.h"
#include "sim/sheets/sheet.h"

namespace lanesim::sheets {

// What is left for the sheets of one input.
struct Allowance {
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
  // `allowance` must outlive the builder.
  SheetBuilder(std::string name, std::string place, Allowance& allowance)
      : sheet_{std::move(name), std::move(place)}, allowance_(allowance) {}

  // Cells may come in any order. An empty one is ignored, wherever it is.
  absl::Status Put(int64_t row, int64_t column, Cell cell);

  // Merges cells as Sheet::merges describes, once all have been put. What the
  // first one covers is dropped, since a spreadsheet does not show it.
  absl::Status Merge(Range range);

  // InvalidArgument: "PLACE: row 3, column B: CAUSE".
  absl::Status Fault(int64_t row, int64_t column, std::string_view cause) const;

  Sheet Finish() &&;

 private:
  Sheet sheet_;
  Allowance& allowance_;
};

// The same fault, for any place.
absl::Status CellFault(std::string_view place, int64_t row, int64_t column,
                       std::string_view cause);

// "A" for column 0, and "AA" for column 26.
std::string ColumnLetters(int64_t column);

}  // namespace lanesim::sheets

#endif  // LANESIM_SIM_SHEETS_BUILDER_H_
