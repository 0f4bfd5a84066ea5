// What a workbook's cell shows under its number format. Thread-safe.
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

  // The cell for a number as the workbook stores it. It is kUnreadable if it is
  // shown as a date, or if what is shown leaves the value in doubt.
  Cell Number(std::string_view stored) const;

  // The same for a cell of text.
  Cell Text(Cell cell) const;

 private:
  // The section that shows `value`.
  const FormatSection& SectionFor(double value) const;

  // A fault that names the format. `effect` is what that does to `held`.
  Cell Misstated(std::string_view effect, std::string_view held) const;

  std::string quoted_code_;
  // Those for numbers, of which there are one to three.
  std::vector<FormatSection> sections_;
  FormatSection text_section_ = {.shows = FormatSection::Shows::kValue};
};

// The kUnreadable cells that a date, and a value that makes no sense, give.
Cell DateCell();
Cell DamagedCell();

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_NUMBER_FORMAT_H_
