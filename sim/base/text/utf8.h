// Reads and writes UTF-8 one character at a time. The input may be malformed.
// All functions are thread-safe.

#ifndef LANESIM_SIM_BASE_TEXT_UTF8_H_
#define LANESIM_SIM_BASE_TEXT_UTF8_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace lanesim::text {

struct Utf8Character {
  // The code point or, if `valid` is false, the value of the malformed byte.
  char32_t code = 0;
  size_t bytes = 1;
  bool valid = false;
};

// Decodes the first character of `text`, which must not be empty. Overlong
// forms and surrogates are not valid.
Utf8Character FirstCharacter(std::string_view text);

// Returns how many bytes at the start of `text` are well-formed UTF-8.
size_t ValidUtf8Length(std::string_view text);

inline bool IsUtf8(std::string_view text) {
  return ValidUtf8Length(text) == text.size();
}

// Returns the longest start of `text` that is well-formed and has at most
// `max_bytes`.
inline std::string_view CutToBytes(std::string_view text, size_t max_bytes) {
  return text.substr(0, ValidUtf8Length(text.substr(0, max_bytes)));
}

// Returns whether `text` is the start of one character whose end is missing.
bool IsTruncatedCharacter(std::string_view text);

// Appends the code point `code` to `text`. A surrogate gives malformed bytes.
void AppendUtf8(char32_t code, std::string& text);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_UTF8_H_
