#include "sim/base/spreadsheet/styles.h"

#include <cstddef>
#include <pugixml.hpp>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "sim/base/spreadsheet/escapes.h"
#include "sim/base/spreadsheet/number_format.h"
#include "sim/base/spreadsheet/xml.h"

namespace lanesim::spreadsheet {
namespace {

// Returns a code that is read in the same way as the built-in format `id`. The
// formats that are left out show a whole number as it is.
std::string_view BuiltInCode(int id) {
  struct BuiltIn {
    int first;
    int last;
    std::string_view code;
  };
  // The ids from 27 to 36 and from 50 to 58 are East Asian, and those from 67
  // on are Thai.
  constexpr BuiltIn kFormats[] = {
      {9, 9, "0%"},         {10, 10, "0.00%"}, {11, 11, "0.00E+00"},
      {14, 22, "yyyy"},     {27, 36, "yyyy"},  {45, 47, "mm:ss"},
      {48, 48, "##0.0E+0"}, {50, 58, "yyyy"},  {67, 67, "0%"},
      {68, 68, "0.00%"},    {71, 81, "yyyy"}};
  for (const auto& [first, last, code] : kFormats) {
    if (id >= first && id <= last) return code;
  }
  return "";
}

}  // namespace

CellStyles::CellStyles(pugi::xml_node style_sheet) : formats_(1) {
  absl::flat_hash_map<int, std::string_view> custom;
  for (const pugi::xml_node format :
       Children(Child(style_sheet, "numFmts"), "numFmt")) {
    custom[format.attribute("numFmtId").as_int()] =
        Attribute(format, "formatCode");
  }
  absl::flat_hash_map<int, size_t> indexes;
  for (const pugi::xml_node style :
       Children(Child(style_sheet, "cellXfs"), "xf")) {
    const int id = style.attribute("numFmtId").as_int();
    const auto found = custom.find(id);
    const std::string_view code =
        found == custom.end() ? BuiltInCode(id) : found->second;
    if (code.empty()) indexes.try_emplace(id, 0);
    const auto [known, is_new] = indexes.try_emplace(id, formats_.size());
    if (is_new) formats_.emplace_back(DecodeEscapes(code));
    format_of_style_.push_back(known->second);
  }
}

const NumberFormat& CellStyles::FormatOf(size_t style) const {
  return formats_[style < format_of_style_.size() ? format_of_style_[style]
                                                  : 0];
}

}  // namespace lanesim::spreadsheet
