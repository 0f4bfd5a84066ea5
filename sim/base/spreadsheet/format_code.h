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
    // The section is not supported. It may show a fraction, or words among the
    // digits.
    kOther,
  };

  Shows shows = Shows::kNoValue;
  // The cell shows this text on either side of the value, with any percent
  // sign.
  std::string before;
  std::string after;
  // Each percent sign multiplies the value by 100, and each comma after the
  // digits divides it by 1,000.
  int percents = 0;
  int thousands = 0;
  // These count the digit placeholders on either side of the point, and how
  // many of them are `0`.
  int whole_places = 0;
  int whole_zeros = 0;
  int decimal_places = 0;
  int decimal_zeros = 0;
  // This is true if the section has an `@`, which stands for a cell's text.
  bool takes_text = false;
  bool colored = false;
  // A condition such as `[>=1000]` gives ">=" and 1000. Without a condition,
  // `comparison` is empty.
  std::string comparison;
  double bound = 0;
};

// Accepts any text, and returns at least one section.
std::vector<FormatSection> ParseFormatCode(std::string_view code);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_FORMAT_CODE_H_
