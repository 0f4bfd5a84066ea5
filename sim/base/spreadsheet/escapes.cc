#include "sim/base/spreadsheet/escapes.h"

#include <rapidjson/encodings.h>
#include <unicode/utf16.h>

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "sim/base/text/utf8.h"

namespace lanesim::spreadsheet {
namespace {

constexpr size_t kEscapeBytes = std::string_view("_xHHHH_").size();

// Returns the code unit if `text` starts with "_xHHHH", whatever comes next.
std::optional<uint32_t> OpeningUnit(std::string_view text) {
  if (text.size() < kEscapeBytes || !text.starts_with("_x"))
    return std::nullopt;
  uint32_t unit = 0;
  const char* const end = &text[kEscapeBytes - 1];
  if (std::from_chars(&text[2], end, unit, 16).ptr != end) return std::nullopt;
  return unit;
}

std::optional<uint32_t> TakeEscape(std::string_view& text) {
  const std::optional<uint32_t> unit = OpeningUnit(text);
  if (!unit || text[kEscapeBytes - 1] != '_') return std::nullopt;
  text.remove_prefix(kEscapeBytes);
  return unit;
}

// Returns the code point that begins with the code unit `first`. If the escape
// at the start of `text` completes a surrogate pair, it is removed.
uint32_t CompletePair(uint32_t first, std::string_view& text) {
  std::string_view rest = text;
  const uint32_t second = TakeEscape(rest).value_or(0);
  if (!U16_IS_LEAD(first) || !U16_IS_TRAIL(second)) return first;
  text = rest;
  return U16_GET_SUPPLEMENTARY(first, second);
}

}  // namespace

std::string DecodeEscapes(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    if (const std::optional<uint32_t> unit = TakeEscape(text)) {
      text::AppendUtf8(CompletePair(*unit, text), out);
    } else {
      out += text.front();
      text.remove_prefix(1);
    }
  }
  return out;
}

std::string EncodeEscapes(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const text::Utf8Character next = text::FirstCharacter(text);
    const uint32_t code = next.code;
    const bool control = code < ' ' && code != '\n' && code != '\t';
    // "_xHHHH" needs no final "_" here, since a following escape would add one.
    if (control || code == 0xFFFE || code == 0xFFFF || OpeningUnit(text)) {
      absl::StrAppendFormat(&out, "_x%04X_", code);
    } else {
      out.append(text.substr(0, next.bytes));
    }
    text.remove_prefix(next.bytes);
  }
  return out;
}

}  // namespace lanesim::spreadsheet
