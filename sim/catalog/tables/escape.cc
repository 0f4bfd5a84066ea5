#include "sim/catalog/tables/escape.h"

#include <array>
#include <cstddef>
#include <cstdint>

#include "absl/algorithm/container.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "sim/base/text/utf8.h"
#include "sim/catalog/tables/cell_text.h"

namespace lanesim::tables {
namespace {

constexpr std::string_view kEscapeMark = "\\u";
constexpr size_t kEscapeBytes = 6;

}  // namespace

std::string EscapeText(std::string_view text, std::string_view separators) {
  std::string escaped;
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const text::Utf8Character character = text::FirstCharacter(rest);
    const std::string_view bytes = rest.substr(0, character.bytes);
    const bool at_an_end = at == 0 || bytes.size() == rest.size();
    if (character.code < U' ' || (at_an_end && Trim(bytes).empty()) ||
        separators.find(bytes) != std::string_view::npos ||
        rest.starts_with(kEscapeMark) ||
        (at == 0 && IsSpreadsheetError(text))) {
      absl::StrAppendFormat(&escaped, "\\u%04x", uint32_t{character.code});
    } else {
      escaped += bytes;
    }
    at += bytes.size();
  }
  return escaped;
}

std::string UnescapeText(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    std::string character;
    const bool escaped =
        text.starts_with(kEscapeMark) && text.size() >= kEscapeBytes &&
        absl::CUnescape(std::string(text.substr(0, kEscapeBytes)), &character);
    plain += escaped ? character : text.substr(0, 1);
    text.remove_prefix(escaped ? kEscapeBytes : 1);
  }
  return plain;
}

bool IsSpreadsheetError(std::string_view text) {
  constexpr auto kErrors = std::to_array<std::string_view>(
      {"#CALC!", "#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!",
       "#REF!", "#SPILL!", "#VALUE!"});
  return absl::c_linear_search(kErrors, text);
}

}  // namespace lanesim::tables
