// Finds the maximum-entropy Nash equilibrium of a symmetric zero-sum game.

#ifndef LANESIM_SIM_META_STATS_NASH_H_
#define LANESIM_SIM_META_STATS_NASH_H_

#include <vector>

namespace lanesim::meta {

// `gains[i][j]` is the payoff of strategy i against j, from -1 to 1, and must
// equal `-gains[j][i]`. Of all the mixtures that no strategy beats, this
// returns the one of greatest entropy, so a strategy that is listed twice
// shares its weight with its copy. It is accurate to about 1e-6. Thread-safe.
std::vector<double> MaxEntropyNash(
    const std::vector<std::vector<double>>& gains);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_STATS_NASH_H_
