// Describes an ability in Korean, as ability.h does in English. All functions
// are thread-safe.
//
//   in_korean::Ability(sap, v1::ENTRY_KIND_UNIT, {})
//   // "3초마다 모든 적에게 무기력 상태를 부여합니다."
//
// No particle with two forms follows an id, a name or a number, whose reading
// is unknown. A noun such as "상태" or "기" always comes between them.

#ifndef LANESIM_SIM_DESCRIBE_KOREAN_ABILITY_H_
#define LANESIM_SIM_DESCRIBE_KOREAN_ABILITY_H_

#include <map>
#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/describe/ability.h"

namespace lanesim::describe::in_korean {

// The printable names of units, by their ids. A unit without one goes by its
// id.
using UnitNames = std::map<std::string, std::string>;

// Returns whole sentences. `holder` is the kind of entry that has the ability.
std::string Ability(const v1::Ability& ability, v1::EntryKind holder,
                    const UnitNames& unit_names);

// Returns "자신", "착용자" or, for a banner, "진영".
std::string Owner(const AbilityContext& context);

// Returns a noun such as "독 상태".
std::string StatusNoun(const std::string& id);

// Narrows `noun` by the filter, as in "후방 레인에 있고 독 상태인 적".
std::string Filter(const std::string& noun, const v1::Filter& filter);

// Returns a phrase such as "전방 레인에 있는 모든 적".
std::string Selector(const v1::Selector& selector,
                     const AbilityContext& context);

// Returns a phrase that can precede "이면", such as "덱에 기물이 2기 이상".
std::string Condition(const v1::Condition& condition,
                      const AbilityContext& context);

}  // namespace lanesim::describe::in_korean

#endif  // LANESIM_SIM_DESCRIBE_KOREAN_ABILITY_H_
