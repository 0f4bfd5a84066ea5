// Finds decks that resemble each other, without comparing every pair.
//
// A deck's parts are its units, its starred units, its items, which unit wears
// each item, its artifacts, its perks and its orders. A part weighs ln(1 / p),
// where p is the share of the decks that have it, so rare parts count most.

#ifndef LANESIM_SIM_META_DECK_LIKENESS_H_
#define LANESIM_SIM_META_DECK_LIKENESS_H_

#include <span>
#include <vector>

#include "lanesim/v1/battle.pb.h"

namespace lanesim::meta {

struct AlikeDecks {
  // These are indexes into the list of decks.
  int first = 0;
  int second = 0;
  // The weight of the parts that both have.
  float shared = 0;
  // `shared` as a share of the weight of the parts that either has.
  float likeness = 0;
};

// Returns pairs whose likeness is at least `least`, with the most alike first.
// Each deck is compared with a bounded number of likely matches, so a pair may
// be missing if its decks have closer matches. Thread-safe.
std::vector<AlikeDecks> FindAlikeDecks(std::span<const v1::Deck* const> decks,
                                       double least);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_DECK_LIKENESS_H_
