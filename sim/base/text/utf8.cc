#include "sim/base/text/utf8.h"

#include <unicode/utf8.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace lanesim::text {
namespace {

// Decodes the character at `offset`, and moves past it. If it is malformed, the
// result is negative, and `offset` moves past the bytes that did fit together.
inline UChar32 NextCodePoint(std::string_view text, size_t& offset) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  UChar32 code = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): the macro is ICU's.
  U8_NEXT(bytes, offset, text.size(), code);
  return code;
}

}  // namespace

Utf8Character FirstCharacter(std::string_view text) {
  size_t bytes = 0;
  const UChar32 code = NextCodePoint(text, bytes);
  if (code < 0) return {.code = static_cast<uint8_t>(text.front())};
  return {.code = static_cast<char32_t>(code), .bytes = bytes, .valid = true};
}

size_t ValidUtf8Length(std::string_view text) {
  size_t valid = 0;
  for (size_t next = 0; next < text.size() && NextCodePoint(text, next) >= 0;)
    valid = next;
  return valid;
}

bool IsTruncatedCharacter(std::string_view text) {
  size_t bytes = 0;
  return !text.empty() && U8_IS_LEAD(text.front()) &&
         NextCodePoint(text, bytes) < 0 && bytes == text.size();
}

void AppendUtf8(char32_t code, std::string& text) {
  std::array<char, U8_MAX_LENGTH> bytes;
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, code);
  for (size_t i = 0; i < size; ++i) text += bytes[i];
}

}  // namespace lanesim::text
