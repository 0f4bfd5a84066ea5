// Random decks and rules that are legal under a given catalog.
//
//   random::Random random(/*seed=*/1);
//   *request.add_decks() = support::PlausibleDeck(random, catalog);
//   *request.add_decks() = support::WildDeck(random, catalog);
//   *request.mutable_rules() = support::RandomRules(random, catalog);
//
// The catalog must have at least one unit.

#ifndef LANESIM_TESTS_SUPPORT_RANDOM_INPUTS_H_
#define LANESIM_TESTS_SUPPORT_RANDOM_INPUTS_H_

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/random/random.h"

namespace lanesim::support {

// Returns a deck that a player might have, early or late in a run: 2 to 9
// catalog units, with more stars, equipment and artifacts the later it is.
v1::Deck PlausibleDeck(random::Random& random, const v1::Catalog& catalog);

// Returns any legal deck: 1 to 12 placements, custom units, many repeats, and
// numbers at the ends of their ranges.
v1::Deck WildDeck(random::Random& random, const v1::Catalog& catalog);

// Gives the deck up to 6 perks, and switches some synergies off for it.
void AddPerks(random::Random& random, const v1::Catalog& catalog,
              v1::Deck& deck);

// Returns any mix of the options, with time limits that are mostly short.
v1::Rules RandomRules(random::Random& random, const v1::Catalog& catalog);

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_RANDOM_INPUTS_H_
