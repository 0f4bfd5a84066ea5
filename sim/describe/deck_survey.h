// Asks the engine what a deck's passives and auras give to whom, and how its
// units stand once the auras have first been reviewed.

#ifndef LANESIM_SIM_DESCRIBE_DECK_SURVEY_H_
#define LANESIM_SIM_DESCRIBE_DECK_SURVEY_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/engine/content.h"
#include "sim/engine/held_abilities.h"
#include "sim/engine/inputs.h"
#include "sim/engine/owner_state.h"

namespace lanesim::describe {

// An `owner` is 0 for the banner, and otherwise 1 more than a unit's number.
// The pointers lead into the Content.
struct DeckSurvey {
  struct TestedCondition {
    size_t owner;
    const engine::Condition* condition;
    int64_t found;
    bool holds;
  };
  // One copy of a passive or an aura whose conditions hold. In the two sets,
  // bit n stands for the deck's unit with number n.
  struct PassiveCopy {
    size_t owner;
    const engine::Passive* passive;
    uint32_t counts_on;
    // The copy selects these units too, but is past its `max_copies` on them.
    uint32_t surplus_on = 0;
  };

  // An ability's conditions come together, in their order.
  std::vector<TestedCondition> conditions;
  std::vector<PassiveCopy> passives;
  std::vector<engine::AbilityCopy> abilities;
  // These are the placements before any `start` ability. No enemy's aura is
  // on them.
  std::vector<engine::OwnerState> units;
};

// Any thread may call this.
DeckSurvey SurveyDeck(const engine::Content& content, const engine::Deck& deck,
                      const engine::Rules& rules);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_DECK_SURVEY_H_
