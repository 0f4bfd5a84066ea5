// A request's matchups, whether listed or all pairs, as one run of steps: one
// for each battle that it asks for.

#ifndef LANESIM_SERVICE_CLIENT_STEP_MAP_H_
#define LANESIM_SERVICE_CLIENT_STEP_MAP_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/steps.h"

namespace lanesim::client {

// The steps of `request`, under no limit. Fails as batch::StepsInRange does.
absl::StatusOr<int64_t> CountSteps(const v1::BatchSimulateRequest& request);

// Immutable.
class StepMap {
 public:
  // `request` must pass CountSteps, and outlive the layout.
  explicit StepMap(const v1::BatchSimulateRequest& request);

  const v1::BatchSimulateRequest& request() const { return request_; }
  int64_t matchup_count() const { return matchup_count_; }
  int64_t step_count() const { return FirstStep(matchup_count_); }

  // `index` is below the count of matchups.
  v1::Matchup MatchupNumbered(int64_t index) const;
  // `index` may be the count of matchups.
  int64_t FirstStep(int64_t index) const;
  // The matchup that `step` belongs to, or their count at the batch's end.
  int64_t IndexAt(int64_t step) const;

 private:
  const v1::BatchSimulateRequest& request_;
  int64_t matchup_count_;
  // Of each listed matchup, and of the end. Empty for all pairs.
  std::vector<int64_t> first_steps_;
  int64_t pair_steps_;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STEP_MAP_H_
