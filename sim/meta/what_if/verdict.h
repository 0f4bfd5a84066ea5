// Judges an experiment by its criteria (docs/what-if.md). Thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_VERDICT_H_
#define LANESIM_SIM_META_WHAT_IF_VERDICT_H_

#include <vector>

#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::meta {

// Completes a report that has all its comparisons. It sorts the scores by their
// change, keeps in `asked` one of each comparison that a criterion is about,
// marks the significant comparisons, and sets the results of `criteria` and the
// verdict. Each criterion's `of` must be resolved.
void JudgeExperiment(const std::vector<Criterion>& criteria,
                     v1::ExperimentReport& report);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_VERDICT_H_
