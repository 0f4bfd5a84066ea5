// Walking UTF-8 that may be malformed. All functions are thread-safe.

#ifndef LANESIM_SIM_BASE_TEXT_UTF8_H_
#define LANESIM_SIM_BASE_TEXT_UTF8_H_

#include <cstddef>
#include <string_view>

namespace lanesim::text {

struct Utf8Character {
  // When not `valid`, the value of the one byte at fault.
  char32_t code = 0;
  size_t bytes = 1;
  bool valid = false;
};

// `text` must not be empty. Overlong forms and surrogates are not valid.
Utf8Character FirstCharacter(std::string_view text);

// How many bytes at the start of `text` are well-formed UTF-8.
size_t ValidUtf8Length(std::string_view text);

inline bool IsUtf8(std::string_view text) {
  return ValidUtf8Length(text) == text.size();
}

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_UTF8_H_
