// Finds the value of one number that brings an entry to a target. Every value
// is played on the same holders, opponents and seeds.

#ifndef LANESIM_SIM_META_WHAT_IF_TUNE_H_
#define LANESIM_SIM_META_WHAT_IF_TUNE_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

struct TuneGoal {
  // As `--set` spells it.
  std::string key;
  // Empty means the entry that the key is in.
  std::string entry;
  // kReplacement, kRemoval or kWinRate.
  Measure measure = Measure::kReplacement;
  double target = 0;
  // An end that is absent is that of the range between 0 and eight times the
  // current value.
  std::optional<int32_t> from;
  std::optional<int32_t> to;
};

// About how many values a search plays. Each gets that share of the budget.
inline constexpr int kTuneTrials = 20;

// InvalidArgument for a goal that cannot be measured. Thread-safe.
absl::StatusOr<v1::TuneReport> Tune(const Population& population,
                                    const BatchRunner& runner,
                                    const TuneGoal& goal);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_TUNE_H_
