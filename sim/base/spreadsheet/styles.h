// Finds the number format of each cell style of a workbook. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_STYLES_H_
#define LANESIM_SIM_BASE_SPREADSHEET_STYLES_H_

#include <cstddef>
#include <pugixml.hpp>
#include <vector>

#include "sim/base/spreadsheet/number_format.h"

namespace lanesim::spreadsheet {

class CellStyles {
 public:
  // `style_sheet` may be empty.
  explicit CellStyles(pugi::xml_node style_sheet = {});

  // Returns the format for a cell's `s` attribute, or General if it is unknown.
  const NumberFormat& FormatOf(size_t style) const;

 private:
  // The first format is General.
  std::vector<NumberFormat> formats_;
  // This holds an index into `formats_` for each style.
  std::vector<size_t> format_of_style_;
};

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_STYLES_H_
