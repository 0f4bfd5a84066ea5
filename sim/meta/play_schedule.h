// Plays a schedule, or one shard of it, and counts what came of it.

#ifndef LANESIM_SIM_META_PLAY_SCHEDULE_H_
#define LANESIM_SIM_META_PLAY_SCHEDULE_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/schedule.h"

namespace lanesim::meta {

// Every `count`-th lot of a schedule, from `index` on.
struct Shard {
  int index = 0;
  int count = 1;
};

int64_t BattlesIn(const Schedule& schedule, Shard shard);

// The venue's catalog may differ from the population's in its numbers.
// Thread-safe.
absl::StatusOr<BattleCounts> PlaySchedule(const Schedule& schedule,
                                          const BatchRunner& runner,
                                          Shard shard = {});

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_PLAY_SCHEDULE_H_
