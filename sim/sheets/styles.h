// What a workbook's styles make of a number. Thread-safe.

#ifndef LANESIM_SIM_SHEETS_STYLES_H_
#define LANESIM_SIM_SHEETS_STYLES_H_

#include <cstdint>
#include <pugixml.hpp>
#include <vector>

namespace lanesim::sheets {

// A time of day and a duration are dates, too.
enum class NumberStyle : uint8_t { kPlain, kPercent, kDate };

// By the index in a cell's `s` attribute. `style_sheet` may be empty.
std::vector<NumberStyle> ReadNumberStyles(pugi::xml_node style_sheet);

}  // namespace lanesim::sheets

#endif  // LANESIM_SIM_SHEETS_STYLES_H_
