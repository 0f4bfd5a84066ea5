// Measures what a change to the catalog does to one entry's value over par.
// Some of the entry's holders play with it, and with a peer in its place,
// against the same opponents on the same seeds in every version of the game.

#ifndef LANESIM_SIM_META_BALANCE_PAR_PROBE_H_
#define LANESIM_SIM_META_BALANCE_PAR_PROBE_H_

#include <memory>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/population.h"
#include "sim/meta/what_if/figures.h"

namespace lanesim::meta {

// Immutable, so threads may share one.
class ParProbe {
 public:
  // Plays about that many `battles` of the holders of those days, in the
  // runner's game. `pars` are the entries' values over par, by which the peer
  // is chosen. The population must outlive the probe.
  static absl::StatusOr<ParProbe> Create(const Population& population,
                                         const BatchRunner& runner,
                                         int entry_index, DayRange days,
                                         const Figures& pars, int battles);

  // Returns how much more the entry is worth in that catalog.
  absl::StatusOr<double> Gain(
      std::shared_ptr<const catalog::Catalog> catalog) const;

 private:
  explicit ParProbe(BatchRunner runner) : runner_(std::move(runner)) {}

  BatchRunner runner_;
  // Each battle of a holder is followed by the same one of its variant.
  MatchupList list_;
  // Each of those pairs has the weight of its two decks.
  std::vector<double> weights_;
  std::vector<BattleSummary> results_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_PAR_PROBE_H_
