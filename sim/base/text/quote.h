// Makes users' text safe to put in a message, a log or a terminal.
//
//   Quote("a\tb")  ->  "a\tb", with the quotes and a literal backslash
//
// The result is always one line of valid UTF-8. All functions are thread-safe.

#ifndef LANESIM_SIM_BASE_TEXT_QUOTE_H_
#define LANESIM_SIM_BASE_TEXT_QUOTE_H_

#include <string>
#include <string_view>

namespace lanesim::text {

// `text` with escapes in place of malformed bytes, of control characters, and
// of characters that are invisible or reorder a line. Past `max_characters` it
// is cut short and ends in "...".
std::string Escape(std::string_view text, int max_characters = 256);

// The same in double quotes, with quotes and backslashes escaped as well, and
// cut short past 64 characters.
std::string Quote(std::string_view text);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_QUOTE_H_
