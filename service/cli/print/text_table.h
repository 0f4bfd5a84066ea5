// Formats tables with aligned columns for a terminal.

#ifndef LANESIM_SERVICE_CLI_PRINT_TEXT_TABLE_H_
#define LANESIM_SERVICE_CLI_PRINT_TEXT_TABLE_H_

#include <cstdint>
#include <string>
#include <vector>

namespace lanesim::cli {

// Formats a rate, as in "3,000 battles in 1.500 s: 2,000 a second".
std::string ThroughputText(int64_t battles, double seconds);

// Cells must be printable, so pass users' text through text::Escape. Format
// prints a whole table. To print a table as it grows, call Fit with the widest
// cells to come, and then Line for each row.
class TextTable {
 public:
  enum Align : uint8_t { kLeft, kRight };
  struct Column {
    std::string heading;
    Align align = kRight;
  };
  // A row has at most one cell for each column.
  using Row = std::vector<std::string>;

  explicit TextTable(std::vector<Column> columns, int indent = 0);

  // Widens the columns to hold `row`.
  void Fit(const Row& row);

  // These two return one line with its newline. A cell that is too wide pushes
  // the later cells to the right.
  std::string Heading() const;
  std::string Line(const Row& row) const;

  // Fits the columns to `rows`, and returns the heading and all the rows.
  std::string Format(const std::vector<Row>& rows);

 private:
  std::vector<Column> columns_;
  std::vector<int> widths_;
  int indent_;
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_TEXT_TABLE_H_
