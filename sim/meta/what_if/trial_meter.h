// Measures one entry in one version of the game after another, for `tune` and
// its sweeps. A key names a number as `--set` does. If it is a pattern or a
// group, its values are percentages of today's numbers.

#ifndef LANESIM_SIM_META_WHAT_IF_TRIAL_METER_H_
#define LANESIM_SIM_META_WHAT_IF_TRIAL_METER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/estimate.pb.h"
#include "sim/meta/batch_runner.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/measured_entries.h"
#include "sim/meta/schedule.h"
#include "sim/meta/what_if/trial_player.h"

namespace lanesim::meta {

// Returns the name by which reports call the measure.
const char* MeasureName(Measure measure);

// Returns InvalidArgument if the key names no number of the game, or names the
// limit on a lane.
absl::StatusOr<int32_t> CurrentValue(const v1::Catalog& catalog,
                                     const std::string& key);

// Returns the text with which `--set` gives the key that value.
std::string SettingOf(const std::string& key, int32_t value);

// Returns the value times the factor, rounded and kept within int32.
int32_t Multiplied(double factor, int32_t value);

// Returns the error for a range that holds no values to try. `flags` names
// those that give the range.
absl::Status NothingToTry(const std::string& key, int32_t current, int32_t from,
                          int32_t to, const std::string& flags);

// Returns the index of the entry called `name` or, if that is empty, of the
// entry that the key lies in.
absl::StatusOr<int> EntryToMeasure(const MeasuredEntries& entries,
                                   const std::string& name,
                                   const std::string& key);

// Returns what a schedule must cover to give that measure of the entry.
Schedule::Scope ScopeOfMeasure(const MeasuredEntries& entries, Measure measure,
                               int entry_index);

// Returns whether the estimate is not thin, and its interval holds the target.
bool FitsTarget(const v1::Estimate& estimate, double target);

// `schedule` and `runner` must outlive the meter. Not thread-safe.
class TrialMeter {
 public:
  TrialMeter(const Schedule& schedule, const BatchRunner& runner,
             Measure measure, int entry_index)
      : schedule_(schedule),
        runner_(runner),
        measure_(measure),
        entry_index_(entry_index),
        player_(schedule) {}

  // Plays the runner's game with those settings. Returns nothing if the
  // catalog's check refuses them.
  absl::StatusOr<std::optional<v1::Estimate>> Try(
      std::span<const std::string> settings);

  // The battles of all trials include the known ones.
  int64_t battles() const { return battles_; }
  int64_t known_battles() const { return player_.known_battles(); }

 private:
  const Schedule& schedule_;
  const BatchRunner& runner_;
  const Measure measure_;
  const int entry_index_;
  TrialPlayer player_;
  int64_t battles_ = 0;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_TRIAL_METER_H_
