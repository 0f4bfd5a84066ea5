// Changes one entry of a deck, to make the variant that measures it. A study
// makes most variants as engine data, which is many times quicker. It needs
// messages only for a server and for a report's examples. Both functions are
// thread-safe.

#ifndef LANESIM_SIM_META_DECK_CHANGE_H_
#define LANESIM_SIM_META_DECK_CHANGE_H_

#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/entries.h"
#include "sim/engine/inputs.h"

namespace lanesim::meta {

struct DeckChange {
  const catalog::CatalogEntry* entry = nullptr;
  // For a unit or equipment this is the placement's number. Otherwise it is the
  // index in the deck's list of that kind.
  int position = 0;
  // If this is set, the entry is at `position` and goes. A unit takes its
  // equipment along, and may leave the deck empty. A synergy is switched off.
  // Otherwise the entry is put at `position`, where a unit inherits the stars,
  // equipment and bonuses of the one that it replaces. An artifact may also be
  // put after the last.
  bool removes = false;
};

void Apply(const DeckChange& change, v1::Deck& deck);
// The entry must have the same index in the catalog that resolved `deck`.
void Apply(const DeckChange& change, engine::Deck& deck);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_DECK_CHANGE_H_
