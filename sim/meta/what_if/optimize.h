// Finds a roster's best lanes, order and equipment against one band of a
// ladder.

#ifndef LANESIM_SIM_META_WHAT_IF_OPTIMIZE_H_
#define LANESIM_SIM_META_WHAT_IF_OPTIMIZE_H_

#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/population.h"
#include "sim/meta/what_if/arrangement.h"

namespace lanesim::meta {

// Divides a band into the opponents that the search plays, and those that are
// held out to score its result without bias.
struct OpponentSplit {
  std::vector<int> search;
  std::vector<int> held_out;
};

// The band must have at least two decks.
OpponentSplit SplitOpponents(const Population& population, const Band& band);

// Plays up to about as many battles as the budget of the population's job.
// Thread-safe.
absl::StatusOr<v1::OptimizeReport> Optimize(const Population& population,
                                            const Band& band,
                                            const BatchRunner& runner,
                                            const Arrangement& roster);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_OPTIMIZE_H_
