#include "sim/base/text/quote.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/utf8.h"

namespace lanesim::text {
namespace {

constexpr int kMaxQuotedCharacters = 64;

bool IsUnprintable(char32_t code) {
  return code < 0x20 ||
         (code >= 0x7F && code <= 0xA0) ||      // Controls, no-break space.
         code == 0xAD || code == 0x61C ||       // Soft hyphen, Arabic mark.
         (code >= 0x200B && code <= 0x200F) ||  // Zero width, direction marks.
         (code >= 0x2028 && code <= 0x202F) ||  // Line breaks, overrides.
         (code >= 0x2060 && code <= 0x206F) ||  // Joiners, isolates.
         code == 0xFEFF;
}

std::string EscapeText(std::string_view text, int max_characters, bool quoted) {
  std::string out;
  for (int count = 0; count < max_characters && !text.empty(); ++count) {
    const auto [code, bytes, valid] = FirstCharacter(text);
    if (quoted && (code == '"' || code == '\\')) out += '\\';
    if (!valid || code == '\n' || code == '\r' || code == '\t') {
      out += absl::CHexEscape(std::string(1, text.front()));
    } else if (IsUnprintable(code)) {
      absl::StrAppend(&out, "\\u", absl::Hex(uint32_t{code}, absl::kZeroPad4));
    } else {
      out += text.substr(0, bytes);
    }
    text.remove_prefix(bytes);
  }
  if (!text.empty()) out += "...";
  return out;
}

}  // namespace

std::string Escape(std::string_view text, int max_characters) {
  return EscapeText(text, max_characters, /*quoted=*/false);
}

std::string Quote(std::string_view text) {
  return '"' + EscapeText(text, kMaxQuotedCharacters, /*quoted=*/true) + '"';
}

}  // namespace lanesim::text
