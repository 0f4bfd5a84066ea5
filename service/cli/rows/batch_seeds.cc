#include "service/cli/rows/batch_seeds.h"

#include <algorithm>
#include <cstdint>

#include "lanesim/v1/batch.pb.h"
#include "service/cli/rows/cells.h"
#include "service/client/step_map.h"
#include "sim/batch/steps.h"
#include "sim/engine/limits.h"

namespace lanesim::cli {
namespace {

bool ReachesWideSeed(uint64_t first, uint64_t count) {
  return first >= kFirstWideSeed || count > kFirstWideSeed - first;
}

bool HasWideSeed(const client::StepMap& steps) {
  const v1::BatchSimulateRequest& request = steps.request();
  if (request.has_all_pairs())
    return ReachesWideSeed(request.all_pairs().seed(), steps.step_count());
  return std::ranges::any_of(request.matchups(), [](const v1::Matchup& each) {
    return ReachesWideSeed(each.seed(), batch::AtLeastOne(each.count()));
  });
}

// Returns whether the first `matchups` are sure to fill less than the sample.
bool EndsInSample(const client::StepMap& steps, int64_t matchups) {
  const v1::Detail detail = steps.request().detail();
  if (detail == v1::DETAIL_TOTALS) return matchups < kSampledRows;
  const int rows_each =
      detail == v1::DETAIL_UNITS ? 2 * engine::kMaxPlacements : 1;
  return steps.FirstStep(matchups) < kSampledRows / rows_each;
}

bool HasWideSeedInSample(const client::StepMap& steps) {
  // Only a matchup's first seed has a row even if the matchup fails.
  for (int64_t i = 0; i < steps.matchup_count() && EndsInSample(steps, i);
       ++i) {
    if (steps.MatchupNumbered(i).seed() >= kFirstWideSeed) return true;
  }
  return false;
}

}  // namespace

SeedSurvey SurveySeeds(const client::StepMap& steps) {
  if (!HasWideSeed(steps)) return {};
  return {.any_wide = true,
          .wide_in_sample = HasWideSeedInSample(steps),
          .fits_sample = EndsInSample(steps, steps.matchup_count())};
}

}  // namespace lanesim::cli
