// Describes an ability in plain words, which are generated from its data.
//
//   Ability(sap, v1::ENTRY_KIND_UNIT)
//   // "Every 3 s, it applies sapped to every enemy."
//
// Here and in all of sim/describe, the data must have passed the catalog's
// checks, and the words are printable. All functions are thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_ABILITY_H_
#define LANESIM_SIM_DESCRIBE_ABILITY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// Returns whole sentences. `holder` is the kind of entry that has the ability.
std::string Ability(const v1::Ability& ability, v1::EntryKind holder);

// Describes the ability's trigger, as in "every 3 s" or "when an ally dies".
std::string Trigger(const v1::Ability& ability, v1::EntryKind holder);

// The facts about an ability on which the wording of its parts depends.
struct AbilityContext {
  // These three name the ability's owner, as in "it", "itself" and "its". The
  // owner may also be "the wearer" or "the banner".
  std::string Subject() const;
  std::string Object() const;
  std::string Possessive() const;
  bool IsHeldByBanner() const;

  // The kind of entry that has the ability.
  v1::EntryKind holder = v1::ENTRY_KIND_UNIT;
  v1::Trigger on = v1::TRIGGER_UNSPECIFIED;
};

// Narrows `noun` by the filter, as in "WAW enemy in the back lane with the
// status poison".
std::string Filter(const std::string& noun, const v1::Filter& filter);

// Returns a phrase such as "every enemy in the front lane" or "the target (if
// it has the status poison)".
std::string Selector(const v1::Selector& selector,
                     const AbilityContext& context);

// Returns a phrase that can follow "if", such as "the deck has at least 2 units
// tagged tank".
std::string Condition(const v1::Condition& condition,
                      const AbilityContext& context);

// Returns a clause such as "at most 2 copies count".
std::string CopiesCount(int32_t max_copies);

// The functions below serve both languages.

// Returns the ability's effects in order. Those that share one roll make up one
// step, where the first of them stands, and any other is a step by itself.
std::vector<std::vector<const v1::Effect*>> StepsOf(const v1::Ability& ability);
// Returns whether the trigger's words need a clause on being able to pay. That
// of `energy` has its own, and a unit's pool is described beside its abilities.
bool MustSayIfPayable(const v1::Ability& ability,
                      const AbilityContext& context);
// These two are for an ability with `max_copies`. Copies that are not counted
// on each unit are counted on the side.
bool CountsCopiesOnUnit(const v1::Ability& ability);
bool SummonLosesCopy(const v1::Ability& ability, const AbilityContext& context);
// Returns whether the selector can choose several units at once.
bool ChoosesMany(v1::Who who);
// Returns whether it chooses one unit, which may be another at the next pass.
bool MayChooseAnother(v1::Who who);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_ABILITY_H_
