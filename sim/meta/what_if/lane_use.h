// Measures how many lanes the top decks of each arm need. A deck's own lanes
// may be only a bot's habit, so each top deck tries every way to divide its
// line among the lanes, and counts for the one that wins. docs/statistics.md
// gives the method. All functions are thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_LANE_USE_H_
#define LANESIM_SIM_META_WHAT_IF_LANE_USE_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::meta {

struct LaneUse {
  struct TopDeck {
    int day = 0;
    int player = 0;
    double weight = 0;
    // The number of lanes that the deck does best in.
    int lanes = 0;
  };

  std::vector<TopDeck> decks;
  int64_t battles = 0;
};

// Returns whether an experiment measures this: if a criterion asks, or if the
// catalogs differ in the limit on a lane, or in an entry that cleaves or
// selects by position.
bool MeasuresLaneUse(const v1::Catalog& before, const v1::Catalog& after,
                     std::span<const Criterion> criteria);

// Measures as many of the top decks as `budget` battles cover, chosen at
// random. The runner must have the catalog of the counts' population.
absl::StatusOr<LaneUse> MeasureLaneUse(const BattleCounts& counts,
                                       const BatchRunner& runner,
                                       int64_t budget);

// Adds the metrics of kLaneMetrics to a report that has its stamps: for all
// days, and for those that the criteria name. The unchanged arm comes first.
void CompareLaneUse(const std::array<LaneUse, 2>& arms,
                    std::span<const Criterion> criteria,
                    v1::ExperimentReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_LANE_USE_H_
