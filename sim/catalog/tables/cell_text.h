// Interprets the text that people type into a spreadsheet, and escapes text so
// that it is read back unchanged. All functions are thread-safe.
//
//   MatchKey("Interval (ms)") == MatchKey("interval_ms")

#ifndef LANESIM_SIM_CATALOG_TABLES_CELL_TEXT_H_
#define LANESIM_SIM_CATALOG_TABLES_CELL_TEXT_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "google/protobuf/descriptor.h"

namespace lanesim::tables {

// Removes spaces from both ends, including no-break, wide and zero-width ones.
std::string_view Trim(std::string_view text);

// Returns `text` in NFC, with ASCII for any space, minus sign or full-width
// form, and with ASCII letters in lower case. Unlike text::FoldCase, it keeps
// signs such as "²", which must not turn into digits of a number.
std::string FoldCell(std::string_view text);

// Returns the form in which headings and other words are compared: folded, with
// "pct" for a percent sign, and without spaces or punctuation.
std::string MatchKey(std::string_view text);

// Returns the folded runs of letters in `text`. "Units (1)" has only "units".
std::vector<std::string> WordsOf(std::string_view text);

// Returns whether `text` starts with # or //.
bool IsComment(std::string_view text);

// Returns nothing if `text` means neither yes nor no.
std::optional<bool> ReadYesOrNo(std::string_view text);

// Returns whether a column or a sheet of this name holds notes, and no data.
bool IsNotesName(std::string_view name);
// Returns whether `name` starts with #, // or _, which always marks notes.
bool IsMarkedAsNotes(std::string_view name);

// Returns the error text for a `text` that should have been one of `words`.
std::string NotOneOf(std::string_view text,
                     const std::vector<std::string>& words);

// Returns an enum value's word: "low_hp" for TRIGGER_LOW_HP, "none" for 0.
std::string EnumWord(const google::protobuf::EnumValueDescriptor& value);

// Replaces each enum value's name in `message` by its word, in backticks.
std::string WithEnumWords(std::string_view message);

inline constexpr char kListSeparators[] = ",;|\n";

// Escapes spaces at either end, control characters, any of `separators`, and
// what would be taken for an escape or for a spreadsheet's error. `text` must
// be UTF-8.
//
//   EscapeText("a,b ", kListSeparators)  ->  a\u002cb\u0020
std::string EscapeText(std::string_view text, std::string_view separators);

std::string UnescapeText(std::string_view text);

// Returns whether `text` is the result of a failed formula, such as "#REF!".
bool IsSpreadsheetError(std::string_view text);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_CELL_TEXT_H_
