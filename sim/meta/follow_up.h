// What the battles after the survey start from. Each part of the report that
// plays some is given a number that it must keep within.

#ifndef LANESIM_SIM_META_FOLLOW_UP_H_
#define LANESIM_SIM_META_FOLLOW_UP_H_

#include <algorithm>
#include <functional>
#include <vector>

#include "sim/meta/counts.h"
#include "sim/meta/population.h"
#include "sim/meta/venue.h"

namespace lanesim::meta {

struct FollowUp {
  // The band's members, the best first.
  std::vector<int> Ranking(int band) const {
    std::vector<int> ranking = population.bands()[band].ring;
    std::ranges::stable_sort(ranking, std::greater(), [this](int member) {
      return counts.decks()[member].weighted_score();
    });
    return ranking;
  }

  const Population& population;
  const Counts& counts;
  const Venue& venue;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_FOLLOW_UP_H_
