// Collects one metric's value in each run of both arms of an experiment, and
// compares the arms (docs/statistics.md).

#ifndef LANESIM_SIM_META_WHAT_IF_RUN_SERIES_H_
#define LANESIM_SIM_META_WHAT_IF_RUN_SERIES_H_

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/what_if/criteria.h"
#include "sim/run/bots/bot_run.h"

namespace lanesim::meta {

// Not thread-safe.
struct RunSeries {
  // Adds the arm's next run. A run in that arm has at most `last_day` days.
  void Add(size_t arm, const run::RunRecord& record, int last_day);

  // Compares every `stride`-th run, starting at `first`. Both arms must have
  // the same number of runs. Returns nothing if the changed arm has no data.
  std::optional<v1::Comparison> Compare(bool arms_differ, size_t first = 0,
                                        size_t stride = 1) const;

  // This is `score`, or a metric of runs or of monsters.
  std::string metric;
  DayRange days = {};
  // Only `tier_win_rate` has a tier.
  v1::MonsterTier tier = v1::MONSTER_TIER_UNSPECIFIED;
  // The outer index is the arm. A run that has no data has a share of 0.
  std::array<std::vector<Observation>, 2> runs = {};
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_RUN_SERIES_H_
