// Takes apart the code of a workbook's number format, such as
// `#,##0.0"s";[Red]-0.0"s"` (ECMA-376 part 1, 18.8.31). Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_FORMAT_CODE_H_
#define LANESIM_SIM_BASE_SPREADSHEET_FORMAT_CODE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lanesim::spreadsheet {

// What stands between two semicolons of a code.
struct FormatSection {
  enum class Shows : uint8_t {
    // Only `before`, which may be empty.
    kNoValue,
    // The value as it is, for `General` and `@`.
    kValue,
    kDigits,
    kScientific,
    kDate,
    // Something that is not read, such as a fraction or words among the digits.
    kOther,
  };

  Shows shows = Shows::kNoValue;
  // The text on either side of the value, with any percent sign.
  std::string before;
  std::string after;
  // Each percent sign multiplies the value by 100, and each comma after the
  // digits divides it by 1,000.
  int percents = 0;
  int thousands = 0;
  // The places on either side of the point, and the zeros among them.
  int whole_places = 0;
  int whole_zeros = 0;
  int decimal_places = 0;
  int decimal_zeros = 0;
  // Whether it has an `@`, which stands for a cell's text.
  bool takes_text = false;
  bool colored = false;
  // For a condition such as `[>=1000]`: ">=" and 1000. Otherwise empty.
  std::string comparison;
  double bound = 0;
};

// Takes any text, and gives one section at least.
std::vector<FormatSection> ParseFormatCode(std::string_view code);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_FORMAT_CODE_H_
