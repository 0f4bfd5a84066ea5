// Tells which decks come from one player. One run leaves a ghost on each of its
// days, and those are not independent samples (docs/statistics.md).

#ifndef LANESIM_SIM_META_PLAYERS_H_
#define LANESIM_SIM_META_PLAYERS_H_

#include <span>
#include <vector>

#include "lanesim/v1/battle.pb.h"

namespace lanesim::meta {

// Returns the number of each deck's player. Players are numbered from 0, in the
// order in which they first appear. Among the decks that name no `player`,
// copies, near-copies and what seems to be one run count as one player. The
// time is n log n in the number of decks. Thread-safe.
std::vector<int> GroupByPlayer(std::span<const v1::Deck* const> decks);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_PLAYERS_H_
