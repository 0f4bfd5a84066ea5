// Measures an entry at each pair of values of two catalog numbers. Every pair
// is played with the same decks, opponents and seeds.

#ifndef LANESIM_SIM_META_WHAT_IF_SWEEP_H_
#define LANESIM_SIM_META_WHAT_IF_SWEEP_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/population.h"
#include "sim/meta/what_if/tune.h"

namespace lanesim::meta {

inline constexpr int kDefaultSweepSteps = 7;
inline constexpr int kMaxSweepSteps = 20;

struct SweepGoal {
  // Its key and its range give the rows. By default, a range runs from 25% to
  // 175% of the current value.
  TuneGoal rows;
  // These give the columns in the same way.
  std::string key = {};
  std::optional<int32_t> from = std::nullopt;
  std::optional<int32_t> to = std::nullopt;
  // Each range has this many even steps, from 2 to kMaxSweepSteps, and also the
  // current value if that lies within it.
  int steps = kDefaultSweepSteps;
};

// The cells share the job's budget equally. Returns InvalidArgument for a goal
// that cannot be measured. Thread-safe.
absl::StatusOr<v1::SweepReport> Sweep(const Population& population,
                                      const BatchRunner& runner,
                                      const SweepGoal& goal);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_SWEEP_H_
