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

// Returns `text` with escapes in place of malformed bytes, of control
// characters, and of characters that are invisible or reorder a line. Text
// longer than `max_characters` is cut short and ends in "...".
std::string Escape(std::string_view text, int max_characters = 256);

// Escapes `text` and puts it in double quotes. Quotes and backslashes are
// escaped as well, and text longer than 64 characters is cut short.
std::string Quote(std::string_view text);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_QUOTE_H_
