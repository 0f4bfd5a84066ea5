// A table of text, as a CSV file or a worksheet holds it.

#ifndef LANESIM_SIM_SHEETS_SHEET_H_
#define LANESIM_SIM_SHEETS_SHEET_H_

#include <cstdint>
#include <string>
#include <vector>

namespace lanesim::sheets {

struct Cell {
  enum class Kind : uint8_t {
    // Every cell of a CSV file that is read.
    kText,
    // A workbook's number, or a formula's stored one, as a plain decimal. One
    // that is shown as a percent reads as shown: 0.15 is "15%".
    kNumber,
    // A workbook's error or date, or a formula with no stored value. The text
    // says which, as the cause of a fault.
    kUnreadable,
  };

  // UTF-8, as the person wrote it, without a guard against formulas.
  std::string text;
  Kind kind = Kind::kText;
};

struct Sheet {
  // The worksheet's name, or the file's without its extension.
  std::string name;
  // For messages: "tables/units.csv", or "catalog.xlsx[units]".
  std::string place;
  // Row n is the spreadsheet's row n + 1. They may be empty, and of any length.
  std::vector<std::vector<Cell>> rows;
};

}  // namespace lanesim::sheets

#endif  // LANESIM_SIM_SHEETS_SHEET_H_
