#include "sim/sheets/styles.h"

#include <algorithm>
#include <cstddef>
#include <pugixml.hpp>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "sim/sheets/xml.h"

namespace lanesim::sheets {
namespace {

NumberStyle StyleOfBuiltIn(int id) {
  // From 27 to 36 and from 50 to 58 are East Asian, and from 67 on Thai.
  constexpr std::pair<int, int> kDates[] = {
      {14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}};
  if (id == 9 || id == 10 || id == 67 || id == 68) return NumberStyle::kPercent;
  for (const auto& [first, last] : kDates) {
    if (id >= first && id <= last) return NumberStyle::kDate;
  }
  return NumberStyle::kPlain;
}

// The length of what opens a format code: a letter or a sign, quoted text, an
// escaped character, or a colour or a locale in brackets.
size_t CodeTokenSize(std::string_view code) {
  size_t last = 0;
  if (code[0] == '"') last = code.find('"', 1);
  if (code[0] == '[') last = code.find(']');
  if (code[0] == '\\' || code[0] == '_' || code[0] == '*') last = 1;
  return std::min(last, code.size() - 1) + 1;
}

// A code is such as `0.0%`, `yyyy-mm-dd`, `[h]` or `[Red]#,##0"ms"`.
NumberStyle StyleOfCode(std::string_view code) {
  while (!code.empty()) {
    const std::string_view token = code.substr(0, CodeTokenSize(code));
    if (token == "%") return NumberStyle::kPercent;
    if (token.find_first_not_of("[ymdhsYMDHS]") == std::string_view::npos) {
      return NumberStyle::kDate;
    }
    code.remove_prefix(token.size());
  }
  return NumberStyle::kPlain;
}

}  // namespace

std::vector<NumberStyle> ReadNumberStyles(pugi::xml_node style_sheet) {
  absl::flat_hash_map<int, NumberStyle> custom;
  for (const pugi::xml_node format :
       Children(Child(style_sheet, "numFmts"), "numFmt")) {
    custom[format.attribute("numFmtId").as_int()] =
        StyleOfCode(Attribute(format, "formatCode"));
  }
  std::vector<NumberStyle> styles;
  for (const pugi::xml_node style :
       Children(Child(style_sheet, "cellXfs"), "xf")) {
    const int id = style.attribute("numFmtId").as_int();
    const auto found = custom.find(id);
    styles.push_back(found == custom.end() ? StyleOfBuiltIn(id)
                                           : found->second);
  }
  return styles;
}

}  // namespace lanesim::sheets
