#include "sim/base/text/quote.h"

#include <cstdint>
#include <string>
#include <string_view>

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

void AppendPrintable(const Utf8Character& character, std::string_view bytes,
                     std::string& out) {
  const uint32_t code = character.code;
  if (!character.valid) {
    absl::StrAppend(&out, "\\x", absl::Hex(code, absl::kZeroPad2));
  } else if (code == '\n') {
    out += "\\n";
  } else if (code == '\r') {
    out += "\\r";
  } else if (code == '\t') {
    out += "\\t";
  } else if (IsUnprintable(code)) {
    absl::StrAppend(&out, "\\u", absl::Hex(code, absl::kZeroPad4));
  } else {
    out += bytes;
  }
}

std::string EscapeText(std::string_view text, int max_characters, bool quoted) {
  std::string out;
  for (int count = 0; count < max_characters && !text.empty(); ++count) {
    const Utf8Character next = FirstCharacter(text);
    if (quoted && (next.code == '"' || next.code == '\\')) out += '\\';
    AppendPrintable(next, text.substr(0, next.bytes), out);
    text.remove_prefix(next.bytes);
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
