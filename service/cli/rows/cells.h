// Encodes text and seeds so that DuckDB and pandas read them back unchanged.
// Both programs guess each column's type, DuckDB from the first rows and pandas
// anew for each block of rows. tools/check-rows tests these rules against them.
// All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_ROWS_CELLS_H_
#define LANESIM_SERVICE_CLI_ROWS_CELLS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "service/cli/rows/row_format.h"

namespace lanesim::cli {

// Encodes any text. JSON holds it as it is. In CSV it gets an apostrophe in
// front if it starts with one, or if a reader would take it for a formula, a
// number, a date, a truth value or a missing value.
//
// Plain text is always in quotes. Every row that has users' text needs one such
// cell, since DuckDB refuses quotes in a file whose first rows have none.
std::string TextCell(RowFormat format, const std::string& text);

// Encodes a word of the program's own, which needs no escapes and no guard.
std::string WordCell(RowFormat format, const std::string& word);

// A seed is wide if it does not fit a signed 64-bit integer.
inline constexpr uint64_t kFirstWideSeed = uint64_t{1} << 63;

// Both readers see at least this many rows before they choose a type.
inline constexpr int64_t kSampledRows = 20'000;

// Describes the seeds of a whole output, before its first row is written.
struct SeedSurvey {
  bool any_wide = false;
  // Whether a wide seed is sure to be among the first kSampledRows.
  bool wide_in_sample = false;
  // Whether the output is sure to have at most kSampledRows.
  bool fits_sample = false;
};

// Says how all the seeds of one output are written.
struct SeedSpelling {
  std::string_view prefix;
  int base = 10;
  std::string_view suffix;
};

// Returns the plainest spelling with which both readers keep every seed exact.
SeedSpelling ChooseSeedSpelling(RowFormat format, const SeedSurvey& seeds);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_ROWS_CELLS_H_
