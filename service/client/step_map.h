// Maps between a request's matchups and its steps. A step is one battle: the
// steps number all the battles of the batch in order, whether the request lists
// its matchups or asks for all pairs.

#ifndef LANESIM_SERVICE_CLIENT_STEP_MAP_H_
#define LANESIM_SERVICE_CLIENT_STEP_MAP_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"

namespace lanesim::client {

// Counts the steps of `request`, with no server's limits applied. The errors
// are those of batch::StepsInRange.
absl::StatusOr<int64_t> CountSteps(const v1::BatchSimulateRequest& request);

// Immutable.
class StepMap {
 public:
  // `request` must pass CountSteps, and must outlive the map.
  explicit StepMap(const v1::BatchSimulateRequest& request);

  const v1::BatchSimulateRequest& request() const { return request_; }
  int64_t matchup_count() const { return matchup_count_; }
  int64_t step_count() const { return FirstStep(matchup_count_); }

  // `index` must be less than matchup_count().
  v1::Matchup MatchupNumbered(int64_t index) const;
  // Returns a matchup's first step, or step_count() if `index` is
  // matchup_count().
  int64_t FirstStep(int64_t index) const;
  // Returns the index of the matchup that `step` belongs to, or matchup_count()
  // if `step` is step_count().
  int64_t IndexAt(int64_t step) const;

 private:
  const v1::BatchSimulateRequest& request_;
  int64_t matchup_count_;
  // The first step of each listed matchup, followed by step_count(). It is
  // empty for an all-pairs request.
  std::vector<int64_t> first_steps_;
  int64_t pair_steps_;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STEP_MAP_H_
