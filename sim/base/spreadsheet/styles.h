// The number formats of a workbook's styles. Thread-safe.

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

  // `style` is a cell's `s` attribute. One that is unknown gives General.
  const NumberFormat& FormatOf(size_t style) const;

 private:
  // The first is General.
  std::vector<NumberFormat> formats_;
  // For each style, an index into `formats_`.
  std::vector<size_t> format_of_style_;
};

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_STYLES_H_
