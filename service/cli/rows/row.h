// Builds rows of CSV or JSON Lines, one cell at a time in the columns' order.
//
//   Row row(format, {"day", "bot"});
//   out << row.Header();
//   out << row.Rewind().Number(3).Cell(WordCell(format, "tank")).Line();
//
// A row must cost far less than a battle. So text is encoded beforehand
// (cells.h), and rows that begin alike share that beginning through a Mark.

#ifndef LANESIM_SERVICE_CLI_ROWS_ROW_H_
#define LANESIM_SERVICE_CLI_ROWS_ROW_H_

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "service/cli/rows/cells.h"
#include "service/cli/rows/row_format.h"

namespace lanesim::cli {

// Not thread-safe.
class Row {
 public:
  // A place between two cells of the row.
  struct Mark {
    size_t column;
    size_t bytes;
  };
  // A copy of some neighbouring cells, to add to later rows at the same column.
  struct Piece {
    size_t columns = 0;
    std::string text;
  };

  // A column's name is a plain word of at most 20 characters.
  Row(RowFormat format, const std::vector<std::string_view>& columns);

  // Returns what comes before the first row, which is nothing in JSON Lines.
  const std::string& Header() const { return header_; }

  // Each of these three fills the next column.
  [[gnu::always_inline]] Row& Number(int64_t number) {
    char* const start = StartCell(kMaxDigits);
    return EndAt(std::to_chars(start, start + kMaxDigits, number).ptr);
  }
  Row& Cell(std::string_view encoded) {
    return EndAt(Copy(encoded, StartCell(encoded.size())));
  }
  Row& Seed(uint64_t seed, const SeedSpelling& spelling);

  Row& Add(const Piece& piece) {
    end_.column += piece.columns;
    return EndAt(Copy(piece.text, Room(piece.text.size())));
  }

  Mark mark() const { return end_; }
  // Drops the cells after `mark`, or all of them.
  Row& Rewind(Mark mark = {}) {
    end_ = mark;
    return *this;
  }
  // Removes the cells after `mark`, and returns them.
  Piece Cut(Mark mark);

  // Returns the row with its line's end. Every column must have been filled.
  // The text is valid until the next Rewind.
  std::string_view Line() {
    EndAt(StartCell(0));
    return {bytes_.data(), end_.bytes};
  }

 private:
  static constexpr size_t kMaxDigits = 20;

  // The text between two values, such as a comma and a JSON key. Its size is
  // fixed, so that copying it takes two instructions and no call.
  struct Separator {
    std::array<char, 31> text = {};
    uint8_t size = 0;
  };

  static char* Copy(std::string_view text, char* to) {
    return to + text.copy(to, text.size());
  }

  void AddSeparator(std::string_view text);
  [[gnu::noinline]] void Grow(size_t bytes);

  // Makes room for this many more bytes, and returns the row's end.
  char* Room(size_t bytes) {
    if (end_.bytes + bytes > bytes_.size()) [[unlikely]]
      Grow(bytes);
    return &bytes_[end_.bytes];
  }

  // Writes the next separator, and returns room for a value of `bytes`.
  [[gnu::always_inline]] char* StartCell(size_t bytes) {
    const Separator& separator = separators_[end_.column++];
    char* const start = Room(sizeof separator + bytes);
    std::memcpy(start, &separator, sizeof separator);
    return start + separator.size;
  }

  Row& EndAt(const char* end) {
    end_.bytes = end - bytes_.data();
    return *this;
  }

  std::string header_;
  // One separator comes before each column, and the last one ends the line.
  std::vector<Separator> separators_;
  std::string bytes_;
  Mark end_ = {};
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_ROWS_ROW_H_
