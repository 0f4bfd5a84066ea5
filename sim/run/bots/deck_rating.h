// Rates a deck with what its situational entries do in it: whom their passives
// and auras reach, how often their owners can pay to cast, and what each use
// deals or saves. It plays no battle.

#ifndef LANESIM_SIM_RUN_BOTS_DECK_RATING_H_
#define LANESIM_SIM_RUN_BOTS_DECK_RATING_H_

#include <cstdint>

#include "sim/engine/inputs.h"
#include "sim/run/bots/estimated_side.h"
#include "sim/run/bots/listings.h"

namespace lanesim::run {

// The deck must have a unit, and no custom one. Bit n of `muted` leaves out the
// situational abilities of placement n's own unit. It may pause, and after a
// cancel it returns an empty rating at once, so a loop over ratings needs to do
// neither. Thread-safe.
DeckRating RateDeck(const Listings& listings, const engine::Deck& deck,
                    uint32_t muted = 0);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_DECK_RATING_H_
