// Experience, levels, perks and quests.

#ifndef LANESIM_SIM_RUN_GROWTH_H_
#define LANESIM_SIM_RUN_GROWTH_H_

#include <cstdint>
#include <string>
#include <utility>

#include "lanesim/v1/run.pb.h"
#include "sim/run/turn.h"

namespace lanesim::run {

void AddExperience(Turn& turn, int64_t amount, const char* source);

// The tag that most of the held perks have, and how many do. Ties go to the
// higher sum of levels, and then to the first in the alphabet.
std::pair<std::string, int> MainTag(const Rulebook& rules,
                                    const v1::Deck& deck);

// Whether the deck could take the perk, or another level of it.
bool HasRoomFor(const Rulebook& rules, const v1::Deck& deck,
                const v1::Perk& perk);
// Whether a draft may hold the perk now.
bool IsOnOffer(const Rulebook& rules, const v1::RunView& view,
               const v1::Perk& perk);
// Adds the perk, or raises it. Returns its level.
int TakePerk(v1::Deck& deck, const std::string& id);
void PickPerk(Turn& turn, const v1::Perk& perk);

// Gives a quest that the run has not had. False if there is none left.
bool GiveQuest(Turn& turn, random::Random& random);
// Counts one towards the quests of that goal.
void AdvanceQuests(Turn& turn, v1::Goal goal);

// After each choice: pays the quests that are done, and deals a draft if a
// skill point waits for one.
void SettleGrowth(Turn& turn, bool wear_may_differ = true);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_GROWTH_H_
