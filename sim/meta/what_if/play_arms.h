// Plays the same meetings in both arms of an experiment.

#ifndef LANESIM_SIM_META_WHAT_IF_PLAY_ARMS_H_
#define LANESIM_SIM_META_WHAT_IF_PLAY_ARMS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_summary.h"
#include "sim/meta/population.h"
#include "sim/meta/schedule.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::meta {

struct Arm {
  const Population& population;
  const BatchRunner& runner;
};

// Holds one deck's meetings in both arms, with that deck as side A.
struct ComparedRow {
  int member = 0;
  std::vector<int> opponents = {};
  // The unchanged arm comes first.
  std::array<std::vector<PairedResult>, 2> results = {};
  // The meetings after this many are in their opponents' rows too, and were
  // played for those.
  size_t own_meetings = 0;
};

struct ExperimentPlan {
  // The battles of one arm.
  Schedule schedule;
  // Whether the experiment measures the use of lanes (lane_use.h).
  bool measures_lanes = false;
};

// Schedules the battles of one arm, within half of its job's budget. It leaves
// some of that for any figures of the criteria that need battles of their own,
// and for the use of lanes. `changed` is the other arm's catalog.
absl::StatusOr<ExperimentPlan> PlanExperiment(
    const Population& population, const v1::Catalog& changed,
    std::span<const Criterion> criteria = {});

// Returns how many battles of one arm are kept for the use of lanes.
inline int64_t BudgetOfLaneUse(const Population& population) {
  return population.job().budget() / 8;
}

// Plays a plan's schedule, and calls `count` with each row, from one thread at
// a time. Returns how many of the changed arm's battles were known, and so were
// not played. Thread-safe.
absl::StatusOr<int64_t> PlayArms(
    const Schedule& schedule, const Arm& before, const Arm& after,
    absl::FunctionRef<void(const ComparedRow&)> count);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_PLAY_ARMS_H_
