// Gives the Korean words for a catalog's fields, enum values and statuses. All
// functions are thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_KOREAN_TERMS_H_
#define LANESIM_SIM_DESCRIBE_KOREAN_TERMS_H_

#include <string>
#include <string_view>

#include "google/protobuf/descriptor.h"
#include "lanesim/v1/catalog.pb.h"

namespace lanesim::describe::in_korean {

// Returns the word for a field or a list, such as "공격력" for `attack`. It is
// empty for a message that a label can do without, such as `filter`. A name
// that is not in the catalog's schema is returned as it is.
std::string FieldWord(std::string_view name);
// Does the same, and tells apart the fields that share a name.
std::string FieldWord(const google::protobuf::FieldDescriptor& field);

// Returns what the `amount` of such an effect is, such as "피해량".
const char* AmountWord(v1::Action action);

// Turns RARITY_EPIC into "영웅". The words of the ability language, which
// sentences describe, keep the spelling that they have in tables.
std::string ValueWord(const google::protobuf::EnumDescriptor& type, int value);
template <typename Enum>
std::string ValueWord(Enum value) {
  return ValueWord(*google::protobuf::GetEnumDescriptor<Enum>(), value);
}

// Returns the name of a built-in status, and the id of any other, since a
// catalog cannot name its statuses.
std::string StatusName(const std::string& id);

// Appends the form of a particle that suits the last Hangul syllable of `noun`.
std::string WithParticle(const std::string& noun, const char* after_consonant,
                         const char* after_vowel);

}  // namespace lanesim::describe::in_korean

#endif  // LANESIM_SIM_DESCRIBE_KOREAN_TERMS_H_
