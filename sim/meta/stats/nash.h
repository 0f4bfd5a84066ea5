// The maximum-entropy Nash equilibrium of a symmetric zero-sum game.

#ifndef LANESIM_SIM_META_STATS_NASH_H_
#define LANESIM_SIM_META_STATS_NASH_H_

#include <vector>

namespace lanesim::meta {

// `gains[i][j]` is what i wins from j, from -1 to 1, and is `-gains[j][i]`.
// Returns the mixture that nothing gains from, and of all such the most even,
// so that a strategy which is listed twice shares its weight with its copy. It
// is good to about 1e-6. Thread-safe.
std::vector<double> MaxEntropyNash(
    const std::vector<std::vector<double>>& gains);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_STATS_NASH_H_
