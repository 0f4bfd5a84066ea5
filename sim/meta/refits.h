// Refits a ladder's decks to the catalog's limit on a lane, and counts them.
// Skipping such decks would leave a study with a biased remainder. All
// functions are thread-safe.

#ifndef LANESIM_SIM_META_REFITS_H_
#define LANESIM_SIM_META_REFITS_H_

#include <string>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/estimate.pb.h"

namespace lanesim::meta {

v1::LaneRefits RefitDecks(const v1::Catalog& catalog,
                          google::protobuf::RepeatedPtrField<v1::Deck>& decks);

// Puts the counts into a Ladder or a Stamp, unless no deck was refitted.
void NoteRefits(const v1::LaneRefits& refits, auto& message) {
  if (refits.decks() > 0) *message.mutable_refits() = refits;
}

// Returns words such as "refitted 3 decks to the limit on a lane". If any deck
// was shortened, they go on to say that the figures are biased.
std::string RefitClause(const v1::LaneRefits& refits);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REFITS_H_
