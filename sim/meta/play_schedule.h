// Plays a schedule, or one shard of it, and counts the results.

#ifndef LANESIM_SIM_META_PLAY_SCHEDULE_H_
#define LANESIM_SIM_META_PLAY_SCHEDULE_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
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

// Plays one of a schedule's lists. Its number says which. Several threads may
// call it at once.
using ListPlayer = absl::FunctionRef<absl::StatusOr<std::vector<BattleSummary>>(
    int number, const MatchupList& list)>;

// Works like the function above, but the runner lends only its threads.
// `guides` may hold the lists' results, by number, in another version of the
// game. Where it does, those choose the variants' battles, so that the lists
// are the same in both versions.
absl::StatusOr<BattleCounts> PlaySchedule(
    const Schedule& schedule, const BatchRunner& runner, Shard shard,
    ListPlayer play, std::span<const std::vector<BattleSummary>> guides = {});

// Holds two members of a population: side A, and then side B.
using Pairing = std::pair<int, int>;

// Lists `pairs` pairs of battles for each pairing. With the defaults, they
// include the battles that a schedule plays for the same members.
MatchupList ListPairings(const Population& population,
                         const std::vector<Pairing>& pairings,
                         RandomStream stream = RandomStream::kBattles,
                         int pairs = 1);

// Plays that list, and returns the results in its order. Thread-safe.
absl::StatusOr<std::vector<PairedResult>> PlayPairings(
    const Population& population, const BatchRunner& runner,
    const std::vector<Pairing>& pairings,
    RandomStream stream = RandomStream::kBattles, int pairs = 1);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_PLAY_SCHEDULE_H_
