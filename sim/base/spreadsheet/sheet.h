// A table of text, as a CSV file or a worksheet holds it.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_SHEET_H_
#define LANESIM_SIM_BASE_SPREADSHEET_SHEET_H_

#include <cstdint>
#include <string>
#include <vector>

namespace lanesim::spreadsheet {

struct Cell {
  enum class Kind : uint8_t {
    // Every cell of a CSV file that is read.
    kText,
    // A workbook's number, or a formula's stored one, as a plain decimal
    // between the words that its format adds: "15%", "1.5s" or "150 HP".
    kNumber,
    // A workbook's 0 that is shown as an empty cell. The text is "0".
    kHiddenZero,
    // A workbook's error or date, a formula that is not calculated, or a value
    // that its format misstates. The text says which, as the cause of a fault.
    kUnreadable,
  };

  // UTF-8, as the person wrote it, without a guard against formulas.
  std::string text;
  Kind kind = Kind::kText;
  // Whether it is a copy of the cell above, with which it is merged.
  bool repeats_above = false;
};

// A rectangle of cells. Rows and columns count from 0.
struct CellRange {
  int64_t first_row = 0;
  int64_t first_column = 0;
  int64_t last_row = 0;
  int64_t last_column = 0;
};

struct Sheet {
  // The worksheet's name, or the file's without its extension.
  std::string name;
  // For messages: "tables/units.csv", or "catalog.xlsx[units]".
  std::string place;
  // Row n is the spreadsheet's row n + 1. They may be empty, and of any length.
  std::vector<std::vector<Cell>> rows;
  // The merged cells that hold something. Each row of one has the value in the
  // first column, and nothing in the others. None goes past the last row.
  std::vector<CellRange> merges;
};

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_SHEET_H_
