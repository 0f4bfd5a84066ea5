// Aligned columns and numbers, for people to read.

#ifndef LANESIM_SERVICE_CLI_PRINT_TEXT_TABLE_H_
#define LANESIM_SERVICE_CLI_PRINT_TEXT_TABLE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lanesim::cli {

// The terminal columns that UTF-8 text takes: two for a Hangul syllable.
int DisplayWidth(std::string_view text);

// 1234567 as "1,234,567".
std::string FormatInteger(int64_t number);

// 1 as "1 deck", and 2000 as "2,000 decks".
std::string FormatCount(int64_t number, std::string_view noun);

// 2500 as "2.500 s".
std::string Seconds(int64_t milliseconds);

// "3,000 battles in 1.500 s: 2,000 a second".
std::string ThroughputText(int64_t battles, double seconds);

// Lays out rows. Cells must be printable: pass users' text through
// text::Escape. A table that is printed as it grows calls Fit with the widest
// cells to come, and then Line for each row; Format does both.
class TextTable {
 public:
  enum class Align : uint8_t { kLeft, kRight };
  struct Column {
    std::string heading;
    Align align = Align::kRight;
  };
  // At most one cell per column.
  using Row = std::vector<std::string>;

  explicit TextTable(std::vector<Column> columns, int indent = 0);

  // Widens the columns to hold `row`.
  void Fit(const Row& row);

  // Each ends in a newline. A cell that is too wide pushes the rest along.
  std::string Heading() const;
  std::string Line(const Row& row) const;

  // The heading and `rows`.
  std::string Format(const std::vector<Row>& rows);

 private:
  std::vector<Column> columns_;
  std::vector<int> widths_;
  int indent_;
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_TEXT_TABLE_H_
