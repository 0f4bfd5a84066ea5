// Puts modifiers into plain words, in English and in Korean. Both functions are
// thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_MODIFIER_WORDS_H_
#define LANESIM_SIM_DESCRIBE_MODIFIER_WORDS_H_

#include <string>

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::describe {

// Returns a phrase that can follow "has", such as "+20 attack and -10% attack
// interval".
std::string Modifiers(const v1::Modifiers& modifiers);

namespace in_korean {

// Returns a phrase that can precede "효과", such as "공격력 +20, 도발".
std::string Modifiers(const v1::Modifiers& modifiers);

}  // namespace in_korean
}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_MODIFIER_WORDS_H_
