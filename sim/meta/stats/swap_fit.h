// Puts stand-ins on one scale, from the scores that decks lose by swaps.
//
// The model is that swapping a held entry for a stand-in loses the held entry's
// strength in its own decks, minus the stand-in's strength. It is fitted by
// weighted least squares.

#ifndef LANESIM_SIM_META_STATS_SWAP_FIT_H_
#define LANESIM_SIM_META_STATS_SWAP_FIT_H_

#include <span>
#include <vector>

namespace lanesim::meta {

// Sums up the swaps of one held entry for one stand-in.
struct SwapMean {
  // Stand-ins are numbered from 0.
  int stand_in = 0;
  double loss = 0;
  double weight = 0;
};

// Returns the strength of each of that many stand-ins. Each of `rows` holds the
// swaps of one held entry. Only differences of the strengths have a meaning,
// and a stand-in without swaps gets 0. Thread-safe.
std::vector<double> FitStandIns(std::span<const std::vector<SwapMean>> rows,
                                int stand_ins);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_STATS_SWAP_FIT_H_
