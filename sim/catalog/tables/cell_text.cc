#include "sim/catalog/tables/cell_text.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/unicode.h"
#include "sim/base/text/utf8.h"
#include "sim/catalog/advice.h"
#include "sim/catalog/terms.h"

namespace lanesim::tables {
namespace {

constexpr auto kNoteWords = std::to_array<std::string_view>(
    {"comment", "comments", "description", "memo", "note", "notes", "readme",
     "remark", "remarks", "메모", "비고", "설명", "주석"});

constexpr auto kYes = std::to_array<std::string_view>(
    {"yes", "y", "true", "1", "1.0", "예", "참", "☑"});
constexpr auto kNo = std::to_array<std::string_view>(
    {"no", "n", "false", "0", "0.0", "아니오", "아니요", "거짓", "☐"});

constexpr std::string_view kEscapeMark = "\\u";
constexpr size_t kEscapeBytes = 6;

bool IsAsciiNonLetter(char c) {
  return absl::ascii_isascii(c) && !absl::ascii_isalpha(c);
}

}  // namespace

std::string_view Trim(std::string_view text) {
  size_t begin = text.size();
  size_t end = text.size();
  for (size_t at = 0; at < text.size();) {
    const text::Utf8Character character = text::FirstCharacter(text.substr(at));
    if (!text::IsSpace(character)) {
      begin = std::min(begin, at);
      end = at + character.bytes;
    }
    at += character.bytes;
  }
  return text.substr(begin, end - begin);
}

std::string FoldCell(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    const text::Utf8Character character = text::FirstCharacter(text);
    if (text::IsSpace(character)) {
      folded += ' ';
    } else if (character.code == U'−' || character.code == U'–') {
      folded += '-';
    } else if (character.code >= U'！' && character.code <= U'～') {
      folded += static_cast<char>(character.code - U'！' + U'!');
    } else {
      folded += text.substr(0, character.bytes);
    }
    text.remove_prefix(character.bytes);
  }
  absl::AsciiStrToLower(&folded);
  return text::ToNfc(folded);
}

std::string MatchKey(std::string_view text) {
  std::string key = absl::StrReplaceAll(FoldCell(text), {{"%", "pct"}});
  std::erase_if(key, [](char c) {
    return IsAsciiNonLetter(c) && !absl::ascii_isdigit(c);
  });
  return key;
}

std::vector<std::string> WordsOf(std::string_view text) {
  std::string folded = FoldCell(text);
  std::ranges::replace_if(folded, IsAsciiNonLetter, ' ');
  return absl::StrSplit(folded, ' ', absl::SkipEmpty());
}

bool IsComment(std::string_view text) {
  return text.starts_with("#") || text.starts_with("//") ||
         text.starts_with("＃");
}

std::optional<bool> ReadYesOrNo(std::string_view text) {
  const std::string word = FoldCell(text);
  if (absl::c_linear_search(kYes, word)) return true;
  if (absl::c_linear_search(kNo, word)) return false;
  return std::nullopt;
}

bool IsMarkedAsNotes(std::string_view name) {
  return IsComment(name) || name.starts_with("_");
}

bool IsNotesName(std::string_view name) {
  if (IsMarkedAsNotes(name)) return true;
  return std::ranges::any_of(WordsOf(name), [](const std::string& word) {
    return absl::c_linear_search(kNoteWords, word);
  });
}

std::string NotOneOf(std::string_view text,
                     const std::vector<std::string>& words) {
  const std::vector<std::string_view> views(words.begin(), words.end());
  return absl::StrCat(text::Quote(text), " is not one of ",
                      absl::StrJoin(words, ", "),
                      catalog::SuggestValue(text, views));
}

std::string EnumWord(const google::protobuf::EnumValueDescriptor& value) {
  return value.number() == 0
             ? "none"
             : catalog::ValueName(*value.type(), value.number());
}

std::string WithEnumWords(std::string_view message) {
  const google::protobuf::FileDescriptor& schema =
      *v1::Catalog::descriptor()->file();
  std::vector<std::pair<std::string, std::string>> words;
  for (int i = 0; i < schema.enum_type_count(); ++i) {
    for (int j = 0; j < schema.enum_type(i)->value_count(); ++j) {
      const auto& value = *schema.enum_type(i)->value(j);
      // Requiring a space before the name skips a name that the user typed,
      // which directly follows a quote.
      words.emplace_back(absl::StrCat(" ", value.name()),
                         absl::StrCat(" `", EnumWord(value), "`"));
    }
  }
  return absl::StrReplaceAll(std::string(message), words);
}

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
