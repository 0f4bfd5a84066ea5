// Implements how a run grows: experience, levels, perks and quests.

#ifndef LANESIM_SIM_RUN_GROWTH_H_
#define LANESIM_SIM_RUN_GROWTH_H_

#include <cstdint>
#include <string>
#include <utility>

#include "lanesim/v1/run.pb.h"
#include "sim/run/turn.h"

namespace lanesim::run {

void AddExperience(Turn& turn, int64_t amount, v1::RunEventSource source);

// Returns the commonest tag among the deck's perks, and how many have it. A tie
// goes to the higher sum of levels, and then to the first in the alphabet.
std::pair<std::string, int> MainTag(const Rulebook& rules,
                                    const v1::Deck& deck);

// Returns whether the deck could take the perk, or another level of it.
bool HasRoomFor(const Rulebook& rules, const v1::Deck& deck,
                const v1::Perk& perk);
// Returns whether a draft may offer the perk now.
bool IsOnOffer(const Rulebook& rules, const v1::RunView& view,
               const v1::Perk& perk);
// Adds the perk to the deck, or raises its level. Returns the new level.
int TakePerk(v1::Deck& deck, const std::string& id);
// Takes the perk from the draft, and spends a skill point on it.
void PickPerk(Turn& turn, const v1::Perk& perk);

// Gives a quest that the run has not had. Returns false if none is left.
bool GiveQuest(Turn& turn, random::Random& random);
// Adds one to the progress of each open quest with that goal.
void AdvanceQuests(Turn& turn, v1::Goal goal);

// Pays for completed quests, and deals a draft of perks if a skill point is
// unspent. Call it after each choice. Pass false if the worn equipment cannot
// have changed, to skip recounting legendaries for quests.
void SettleGrowth(Turn& turn, bool wear_may_differ = true);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_GROWTH_H_
