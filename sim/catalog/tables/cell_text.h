// Words as people type them into a spreadsheet. All is thread-safe.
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

// Without spaces at either end, be they no-break, full-width or of no width.
std::string_view Trim(std::string_view text);

// Composed and in lower case, with ASCII for any space, minus sign or
// full-width form.
std::string FoldCell(std::string_view text);

// Folded, with "pct" for a percent sign, and without spaces or punctuation.
std::string MatchKey(std::string_view text);

// The folded runs of letters: "Units (1)" has only "units".
std::vector<std::string> WordsOf(std::string_view text);

// Whether `text` opens with # or //.
bool IsComment(std::string_view text);

// Nothing if `text` is neither.
std::optional<bool> ReadYesOrNo(std::string_view text);

// Whether a column or a sheet of this name is for people alone.
bool IsNotesName(std::string_view name);
// Whether it says so by its first sign, which leaves no doubt.
bool IsMarkedAsNotes(std::string_view name);

// The cause of a fault in `text`, which should have been one of `words`.
std::string NotOneOf(std::string_view text,
                     const std::vector<std::string>& words);

// "low_hp" for TRIGGER_LOW_HP, and "none" for an enum's 0.
std::string EnumWord(const google::protobuf::EnumValueDescriptor& value);

// `message` with each of the catalog's enum values as its word, in backticks.
std::string WithEnumWords(std::string_view message);

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_CELL_TEXT_H_
