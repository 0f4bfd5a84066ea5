// Holds the inputs of the follow-up battles. Those are played after the
// schedule, because its results decide what they are: the top decks' round
// robin, the trials of counters, and the search for examples.

#ifndef LANESIM_SIM_META_REPORT_FOLLOW_UP_CONTEXT_H_
#define LANESIM_SIM_META_REPORT_FOLLOW_UP_CONTEXT_H_

#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

struct FollowUpContext {
  const Population& population;
  const BattleCounts& counts;
  const BatchRunner& runner;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_FOLLOW_UP_CONTEXT_H_
