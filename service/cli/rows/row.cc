#include "service/cli/rows/row.h"

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "service/cli/rows/cells.h"
#include "service/cli/rows/row_format.h"

namespace lanesim::cli {

Row::Row(RowFormat format, const std::vector<std::string_view>& columns) {
  const bool is_csv = format == RowFormat::kCsv;
  for (const std::string_view column : columns) {
    const bool is_first = separators_.empty();
    const std::string name(column);
    if (is_csv) {
      absl::StrAppend(&header_, is_first ? "" : ",", name);
      AddSeparator(is_first ? "" : ",");
    } else {
      AddSeparator(absl::StrCat(is_first ? "{\"" : ",\"", name, "\":"));
    }
  }
  if (is_csv) header_ += '\n';
  AddSeparator(is_csv ? "\n" : "}\n");
}

void Row::AddSeparator(std::string_view text) {
  Separator& separator = separators_.emplace_back();
  separator.size = static_cast<uint8_t>(
      text.copy(separator.text.data(), separator.text.size()));
}

void Row::Grow(size_t bytes) { bytes_.resize(2 * (end_.bytes + bytes)); }

Row& Row::Seed(uint64_t seed, const SeedSpelling& spelling) {
  char* const digits = Copy(
      spelling.prefix,
      StartCell(spelling.prefix.size() + kMaxDigits + spelling.suffix.size()));
  return EndAt(Copy(
      spelling.suffix,
      std::to_chars(digits, digits + kMaxDigits, seed, spelling.base).ptr));
}

Row::Piece Row::Cut(Mark mark) {
  Piece piece = {end_.column - mark.column,
                 bytes_.substr(mark.bytes, end_.bytes - mark.bytes)};
  Rewind(mark);
  return piece;
}

}  // namespace lanesim::cli
