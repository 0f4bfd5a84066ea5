// Formats numbers, lists and sentences for descriptions. All functions are
// thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_PHRASES_H_
#define LANESIM_SIM_DESCRIBE_PHRASES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// The fallback for an enum value or a modifier that has no description. A test
// checks that none needs it.
inline constexpr char kNoWords[] = "(no description)";

// Returns "once", "twice", "3 times" and so on.
std::string Times(int64_t number);

// Returns "2nd", "11th" and so on.
std::string Ordinal(int64_t number);

// Formats a value in the unit that the field's name ends in, as in "1.5 s",
// "20%" or "1,200".
std::string QuantityText(const google::protobuf::FieldDescriptor& field,
                         int64_t value, bool korean = false);

// Turns RARITY_EPIC into "epic". Grades keep their capitals, as in "WAW".
std::string EnumWord(const google::protobuf::EnumDescriptor& type, int value);

// Joins the items as in "a", "a and b" or "a, b and c".
std::string Listed(std::vector<std::string> items,
                   const std::string& conjunction = "and");

// Makes the first letter a capital.
std::string Capitalized(std::string text);

// Makes the first letter a capital, and adds a full stop.
std::string Sentence(std::string text);

// The functions below are terse, for tables and for the audit's reasons, and
// use the schema's own field names.

// Returns "A" or "B".
inline const char* SideLetter(v1::Side side) {
  return side == v1::SIDE_A ? "A" : "B";
}

// Names the entry and the ability, as in "artifact trinity (stats)". A cause
// with no ability reads "status poison".
std::string CauseText(const v1::Cause& cause);

// Lists the modifiers that are set, as in "interval_pct -30, defense +10".
std::string ModifiersText(const v1::Modifiers& modifiers);

// Names what the condition compares with its threshold, as in
// "units (front, tag tank)".
std::string MeasureText(const v1::Condition& condition);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_PHRASES_H_
