// Plays a schedule, or one shard of it, and counts the results.

#ifndef LANESIM_SIM_META_PLAY_SCHEDULE_H_
#define LANESIM_SIM_META_PLAY_SCHEDULE_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/population.h"
#include "sim/meta/schedule.h"

namespace lanesim::meta {

// A shard takes every `count`-th chunk of a schedule, starting at `index`.
struct Shard {
  bool Takes(int chunk) const { return chunk % count == index; }

  int index = 0;
  int count = 1;
};

int64_t BattlesIn(const Schedule& schedule, Shard shard);

// The runner's catalog may differ from the population's in its numbers, but
// must have the same entries. Thread-safe.
absl::StatusOr<BattleCounts> PlaySchedule(const Schedule& schedule,
                                          const BatchRunner& runner,
                                          Shard shard = {});

// Holds two members of a population: side A, and then side B.
using Pairing = std::pair<int, int>;

// Plays `pairs` pairs of battles for each pairing, and returns the results in
// that order. With the defaults, they are the battles that a schedule plays for
// the same members. Thread-safe.
absl::StatusOr<std::vector<PairedResult>> PlayPairings(
    const Population& population, const BatchRunner& runner,
    const std::vector<Pairing>& pairings,
    RandomStream stream = RandomStream::kBattles, int pairs = 1);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_PLAY_SCHEDULE_H_
