// Measures the figures of a ladder that an experiment's own meetings do not
// give. They cost more battles, so they are measured only if a criterion asks.
// All functions are thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_ASKED_FIGURES_H_
#define LANESIM_SIM_META_WHAT_IF_ASKED_FIGURES_H_

#include <cstdint>
#include <span>

#include "absl/status/status.h"
#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/what_if/criteria.h"
#include "sim/meta/what_if/play_arms.h"

namespace lanesim::meta {

bool NeedsOwnBattles(const Criterion& criterion);

// Returns how much of one arm's `budget` to keep for those figures.
int64_t BudgetOfAskedFigures(std::span<const Criterion> criteria,
                             int64_t budget);

// Adds those figures and their battles to the report, and plays at most
// `budget` battles in each arm. Each criterion's `of` must be resolved, and the
// report must have its stamps.
absl::Status AddAskedFigures(std::span<const Criterion> criteria,
                             const Arm& before, const Arm& after,
                             int64_t budget, v1::ExperimentReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_ASKED_FIGURES_H_
