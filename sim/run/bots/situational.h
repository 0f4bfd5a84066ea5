// Finds what a situational entry (listings.h) adds to a deck, and where it does
// most. Every deck here must have a unit. All functions are thread-safe.

#ifndef LANESIM_SIM_RUN_BOTS_SITUATIONAL_H_
#define LANESIM_SIM_RUN_BOTS_SITUATIONAL_H_

#include <cstdint>

#include "sim/engine/inputs.h"
#include "sim/run/bots/formation.h"
#include "sim/run/bots/listings.h"

namespace lanesim::run {

// Puts the item on the unit that makes most of it, unless each wears another
// situational one in that slot. Returns the gain as a share of the hardest
// hitter's damage, so an item that does as much as 10% more attack gains 0.1.
double WearBest(const Listings& listings, int32_t item, engine::Deck& deck);

// Returns the share by which `with` is stronger than `without`.
double DeckGain(const Listings& listings, const engine::Deck& with,
                const engine::Deck& without);

// Returns the factor by which its situational entries strengthen the deck.
double SituationalFactor(const Listings& listings, const engine::Deck& deck);

// Moves units and situational items for as long as that raises the deck's
// rating, within the limit on a lane.
void ImprovePlaces(const Listings& listings, Formation& formation);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_SITUATIONAL_H_
