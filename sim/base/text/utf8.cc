#include "sim/base/text/utf8.h"

#include <array>
#include <bit>
#include <cstddef>
#include <string_view>

namespace lanesim::text {

Utf8Character FirstCharacter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {.code = lead, .valid = true};

  const Utf8Character malformed = {.code = lead};
  const size_t bytes = std::countl_one(lead);
  if (bytes < 2 || bytes > 4 || bytes > text.size()) return malformed;
  char32_t code = lead & (0x7FU >> bytes);
  for (const unsigned char next : text.substr(1, bytes - 1)) {
    if ((next & 0xC0) != 0x80) return malformed;
    code = code << 6 | (next & 0x3F);
  }
  constexpr std::array<char32_t, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kSmallest[bytes] || code > 0x10FFFF || surrogate) return malformed;
  return {.code = code, .bytes = bytes, .valid = true};
}

size_t ValidUtf8Length(std::string_view text) {
  size_t offset = 0;
  while (offset < text.size()) {
    const Utf8Character next = FirstCharacter(text.substr(offset));
    if (!next.valid) break;
    offset += next.bytes;
  }
  return offset;
}

}  // namespace lanesim::text
