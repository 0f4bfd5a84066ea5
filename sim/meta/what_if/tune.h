// Searches for the value of one catalog number at which an entry's measure
// reaches a target. Every value is played with the same decks, opponents and
// seeds.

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
  // The key names the number, as `--set` does. The values of a pattern or a
  // group are percentages of today's numbers.
  std::string key;
  // The name of the entry to measure. If it is empty, the key's entry is used.
  std::string entry;
  // This must be kOverPar, kReplacement, kRemoval or kWinRate.
  Measure measure = Measure::kOverPar;
  double target = 0;
  // These bound the search. By default it runs between 0 and eight times the
  // current value.
  std::optional<int32_t> from;
  std::optional<int32_t> to;
};

// A search plays about this many values, and each gets up to an equal share of
// the budget.
inline constexpr int kTuneTrials = 20;

// Returns InvalidArgument for a goal that cannot be measured. Thread-safe.
absl::StatusOr<v1::TuneReport> Tune(const Population& population,
                                    const BatchRunner& runner,
                                    const TuneGoal& goal);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_TUNE_H_
