// Works out what a workbook's cell shows under its number format. Thread-safe.
//
//   NumberFormat(R"(0.0"s")").Number("1.5")   ->  1.5s
//   NumberFormat(R"(0.0"s")").Number("1.25")  ->  kUnreadable, as it is rounded

#ifndef LANESIM_SIM_BASE_SPREADSHEET_NUMBER_FORMAT_H_
#define LANESIM_SIM_BASE_SPREADSHEET_NUMBER_FORMAT_H_

#include <string>
#include <string_view>
#include <vector>

#include "sim/base/spreadsheet/format_code.h"
#include "sim/base/spreadsheet/sheet.h"

namespace lanesim::spreadsheet {

class NumberFormat {
 public:
  // An empty `code` is the format General.
  explicit NumberFormat(std::string_view code = "");

  // Returns the cell that shows a stored number. It is kUnreadable if the
  // number is shown as a date, or if what is shown leaves the value in doubt.
  Cell Number(std::string_view stored) const;

  // Returns a cell of text as the format shows it. It is kUnreadable if the
  // format hides the text.
  Cell Text(Cell cell) const;

 private:
  // Returns the section that shows `value`.
  const FormatSection& SectionFor(double value) const;

  // Returns a kUnreadable cell that blames the format. `effect` says what the
  // format does to the value `held`.
  Cell MisleadingCell(std::string_view effect, std::string_view held) const;

  std::string quoted_code_;
  // One to three sections apply to numbers.
  std::vector<FormatSection> sections_;
  FormatSection text_section_ = {.shows = FormatSection::Shows::kValue};
};

// These return the kUnreadable cells for a date and for a malformed value.
Cell DateCell();
Cell DamagedCell();

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_NUMBER_FORMAT_H_
