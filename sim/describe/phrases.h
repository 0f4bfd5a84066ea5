// Numbers, lists and sentences as descriptions write them. Thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_PHRASES_H_
#define LANESIM_SIM_DESCRIBE_PHRASES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "google/protobuf/descriptor.h"

namespace lanesim::describe {

// Stands for an enum value or a modifier that has no words, which a test
// forbids.
inline constexpr char kNoWords[] = "(no description)";

// 1500 as "1.5 s".
std::string Duration(int64_t milliseconds);

// "once", "twice" or "3 times".
std::string Times(int64_t number);

// "2nd" or "11th".
std::string Ordinal(int64_t number);

// A value of `field` in the unit that its name ends in: "1.5 s", "20%",
// "1,200".
std::string Quantity(const google::protobuf::FieldDescriptor& field,
                     int64_t value);

// RARITY_EPIC as "epic", and GRADE_WAW as "WAW".
std::string EnumWord(const google::protobuf::EnumDescriptor& type, int value);

// "a", "a and b", or "a, b and c".
std::string Listed(std::vector<std::string> items,
                   const std::string& conjunction = "and");

// With a capital first letter.
std::string Capitalized(std::string text);

// The same, and a full stop.
std::string Sentence(std::string text);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_PHRASES_H_
