// The interface for watching a deck being set up, to tell where its numbers
// come from.

#ifndef LANESIM_SIM_ENGINE_SET_UP_OBSERVER_H_
#define LANESIM_SIM_ENGINE_SET_UP_OBSERVER_H_

#include <cstddef>
#include <cstdint>

#include "sim/engine/content.h"

namespace lanesim::engine {

// An `owner` is 0 for the banner, and otherwise 1 more than a unit's number.
class SetUpObserver {
 public:
  virtual ~SetUpObserver() = default;

  // Set-up calls this for every condition of every ability, also after one has
  // failed. `found` is the count, the HP, the number of grades, or 1 for the
  // right lane. `condition` points into the Content, at its Passive's or
  // Ability's list.
  virtual void OnCondition(size_t owner, const Condition& condition,
                           int64_t found, bool holds) = 0;

  // A passive whose conditions hold goes to `targets`, in which bit n stands
  // for the unit with number n. An aura goes to nobody until the battle starts.
  virtual void OnPassive(size_t owner, const Passive& passive,
                         uint32_t targets) = 0;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_SET_UP_OBSERVER_H_
