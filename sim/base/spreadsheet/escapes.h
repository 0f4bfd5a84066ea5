// Converts the escapes of a workbook's text. A character that XML cannot hold
// is written as _xHHHH_, where HHHH is a code unit of UTF-16. Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_ESCAPES_H_
#define LANESIM_SIM_BASE_SPREADSHEET_ESCAPES_H_

#include <string>
#include <string_view>

namespace lanesim::spreadsheet {

// Turns each escape into UTF-8. Half of a surrogate pair gives malformed bytes.
std::string DecodeEscapes(std::string_view text);

// Escapes control characters, U+FFFE and U+FFFF, which XML forbids, and text
// that would be mistaken for an escape.
std::string EncodeEscapes(std::string_view text);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_ESCAPES_H_
