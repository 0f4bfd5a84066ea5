// Defines a table of text, as a CSV file or a worksheet holds it.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_SHEET_H_
#define LANESIM_SIM_BASE_SPREADSHEET_SHEET_H_

#include <cstdint>
#include <string>
#include <vector>

namespace lanesim::spreadsheet {

struct Cell {
  enum class Kind : uint8_t {
    // The cell holds text. Every cell that is read from CSV has this kind.
    kText,
    // The cell holds a workbook's number, or a formula's stored result. The
    // text is a plain decimal between the words that its format adds: "15%",
    // "1.5s" or "150 HP".
    kNumber,
    // The cell holds a 0 that the workbook shows as empty. The text is "0".
    kHiddenZero,
    // The cell holds an error, a date, a formula that is not calculated, or a
    // value that its format misrepresents. The text says which, worded as the
    // cause in an error message.
    kUnreadable,
  };

  // The UTF-8 text as the person wrote it, without a formula guard.
  std::string text;
  Kind kind = Kind::kText;
  // True if the cell is merged with the one above, and copies its value.
  bool repeats_above = false;
};

// A rectangle of cells, with both ends included. Rows and columns count from 0.
struct CellRange {
  int64_t first_row = 0;
  int64_t first_column = 0;
  int64_t last_row = 0;
  int64_t last_column = 0;
};

struct Sheet {
  // This is the worksheet's name, or the file's name without its extension.
  std::string name;
  // The name in errors, such as "tables/units.csv" or "catalog.xlsx[units]".
  std::string place;
  // Index n holds row n + 1. Rows may be empty, and may differ in length.
  std::vector<std::vector<Cell>> rows;
  // These are the merged ranges that hold a value. Each row of a range has the
  // value in its first column, and nothing in the others. No range goes past
  // the last row.
  std::vector<CellRange> merges;
};

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_SHEET_H_
