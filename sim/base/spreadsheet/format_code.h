// Parses the code of a workbook's number format, such as
// `#,##0.0"s";[Red]-0.0"s"` (ECMA-376 part 1, 18.8.31). Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_FORMAT_CODE_H_
#define LANESIM_SIM_BASE_SPREADSHEET_FORMAT_CODE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lanesim::spreadsheet {

// Semicolons divide a code into sections, each of which formats some of the
// values.
struct FormatSection {
  enum class Shows : uint8_t {
    // The cell shows only `before`, which may be empty.
    kNoValue,
    // The cell shows the value as it is, for `General` and `@`.
    kValue,
    kDigits,
    kScientific,
    kDate,
    // The format is unsupported, such as a fraction or words among digits.
    kOther,
  };

  Shows shows = Shows::kNoValue;
  // The text on either side of the value, including any percent sign.
  std::string before;
  std::string after;
  // Each percent sign multiplies the value by 100, and each comma after the
  // digits divides it by 1,000.
  int percents = 0;
  int thousands = 0;
  // The digit placeholders on each side of the point, and how many are `0`.
  int whole_places = 0;
  int whole_zeros = 0;
  int decimal_places = 0;
  int decimal_zeros = 0;
  // This is true if the section has an `@`, which stands for a cell's text.
  bool takes_text = false;
  bool colored = false;
  // `[>=1000]` gives ">=" and 1000. `comparison` is empty with no condition.
  std::string comparison;
  double bound = 0;
};

// Accepts any text, and returns at least one section.
std::vector<FormatSection> ParseFormatCode(std::string_view code);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_FORMAT_CODE_H_
