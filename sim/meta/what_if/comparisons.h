// Compares the figures that were measured in each arm of an experiment
// (docs/statistics.md). All functions are thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_COMPARISONS_H_
#define LANESIM_SIM_META_WHAT_IF_COMPARISONS_H_

#include <optional>
#include <vector>

#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/what_if/criteria.h"
#include "sim/meta/what_if/figures.h"

namespace lanesim::meta {

DayRange DaysOf(const v1::Comparison& comparison);

// Adds the comparison, which is of those days, to the report's `asked`.
void AddAsked(v1::Comparison comparison, DayRange days,
              v1::ExperimentReport& report);

// Returns `after` over `before`, minus 1. The value of `before` must not be 0.
v1::Estimate RelativeChange(const Replicates& before, const Replicates& after);

// Holds the figures of one query in both arms, measured on the same players.
struct ArmFigures {
  Figures before;
  Figures after;
  // If this is false, the arms are the same game, and nothing can have changed.
  bool arms_differ = true;
};

// Returns a comparison for each figure of the changed arm that the criterion is
// about. Its metric must not be the worst of another.
std::vector<v1::Comparison> CompareEach(const Criterion& criterion,
                                        const ArmFigures& figures);

// Compares the worst of the figures that the criterion is about, which may be
// another entry's in each arm. Returns nothing if the changed arm has none.
std::optional<v1::Comparison> CompareWorst(const Criterion& criterion,
                                           const ArmFigures& figures);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_COMPARISONS_H_
