// Whom an ability is about, in plain words. All functions are thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_TARGETS_H_
#define LANESIM_SIM_DESCRIBE_TARGETS_H_

#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// What the words of an ability's parts depend on.
struct AbilityContext {
  // "it", "the wearer" or "the banner", and the same as an object and an owner.
  std::string Subject() const;
  std::string Object() const;
  std::string Possessive() const;
  bool IsHeldByBanner() const;

  // The kind of entry that has the ability.
  v1::EntryKind holder = v1::ENTRY_KIND_UNIT;
  v1::Trigger on = v1::TRIGGER_UNSPECIFIED;
};

// `noun`, narrowed: "WAW enemy in the back lane with poison".
std::string Filter(const std::string& noun, const v1::Filter& filter);

// "every enemy in the front lane", or "the target (if it is one with poison)".
std::string Selector(const v1::Selector& selector,
                     const AbilityContext& context);

// Fit to follow "if": "the deck has at least 2 units tagged tank".
std::string Condition(const v1::Condition& condition,
                      const AbilityContext& context);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_TARGETS_H_
