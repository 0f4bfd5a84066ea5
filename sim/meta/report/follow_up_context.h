// What the battles after the survey start from. Each part of the report that
// plays some is given a number that it must keep within.

#ifndef LANESIM_SIM_META_REPORT_FOLLOW_UP_CONTEXT_H_
#define LANESIM_SIM_META_REPORT_FOLLOW_UP_CONTEXT_H_

#include <algorithm>
#include <functional>
#include <vector>

#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

struct FollowUpContext {
  // The band's members, the best first.
  std::vector<int> Ranking(int band) const {
    std::vector<int> ranking = population.bands()[band].ring;
    std::ranges::stable_sort(ranking, std::greater(), [this](int member) {
      return counts.decks()[member].weighted_score();
    });
    return ranking;
  }

  const Population& population;
  const BattleCounts& counts;
  const BatchRunner& runner;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_FOLLOW_UP_CONTEXT_H_
