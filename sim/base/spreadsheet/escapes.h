// A workbook writes what XML cannot hold as _xHHHH_, a unit of UTF-16.
// Thread-safe.

#ifndef LANESIM_SIM_BASE_SPREADSHEET_ESCAPES_H_
#define LANESIM_SIM_BASE_SPREADSHEET_ESCAPES_H_

#include <string>
#include <string_view>

namespace lanesim::spreadsheet {

// Turns each escape into UTF-8. Half of a surrogate pair gives malformed bytes.
std::string DecodeEscapes(std::string_view text);

// The reverse, for control characters, the two that XML forbids, and text that
// only looks like an escape.
std::string EncodeEscapes(std::string_view text);

}  // namespace lanesim::spreadsheet

#endif  // LANESIM_SIM_BASE_SPREADSHEET_ESCAPES_H_
