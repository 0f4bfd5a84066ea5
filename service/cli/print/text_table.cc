#include "service/cli/print/text_table.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "sim/base/text/format.h"
#include "sim/base/text/unicode.h"

namespace lanesim::cli {

std::string ThroughputText(int64_t battles, double seconds) {
  return absl::StrFormat("%s in %.3f s: %s a second",
                         text::FormatCount(battles, "battle"), seconds,
                         text::FormatInteger(std::llround(
                             static_cast<double>(battles) / seconds)));
}

TextTable::TextTable(std::vector<Column> columns, int indent)
    : columns_(std::move(columns)), indent_(indent) {
  for (const Column& column : columns_)
    widths_.push_back(text::DisplayWidth(column.heading));
}

void TextTable::Fit(const Row& row) {
  for (size_t i = 0; i < row.size(); ++i)
    widths_[i] = std::max(widths_[i], text::DisplayWidth(row[i]));
}

std::string TextTable::Heading() const {
  Row headings;
  for (const Column& column : columns_) headings.push_back(column.heading);
  return Line(headings);
}

std::string TextTable::Line(const Row& row) const {
  std::string line(indent_, ' ');
  for (size_t i = 0; i < row.size(); ++i) {
    const std::string padding(
        std::max(0, widths_[i] - text::DisplayWidth(row[i])), ' ');
    line += columns_[i].align == kLeft ? row[i] + padding : padding + row[i];
    line += "  ";
  }
  absl::StripTrailingAsciiWhitespace(&line);
  return line + "\n";
}

std::string TextTable::Format(const std::vector<Row>& rows) {
  for (const Row& row : rows) Fit(row);
  std::string lines = Heading();
  for (const Row& row : rows) lines += Line(row);
  return lines;
}

}  // namespace lanesim::cli
