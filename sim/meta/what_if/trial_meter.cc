#include "sim/meta/what_if/trial_meter.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/path.h"
#include "sim/catalog/pattern.h"
#include "sim/catalog/set_number.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/entry_stats.h"

namespace lanesim::meta {

const char* MeasureName(Measure measure) {
  if (measure == Measure::kOverPar) return "value_over_par";
  if (measure == Measure::kWinRate) return "win_rate";
  return measure == Measure::kRemoval ? "removal_value"
                                      : "value_over_replacement";
}

absl::StatusOr<int32_t> CurrentValue(const v1::Catalog& catalog,
                                     const std::string& key) {
  ASSIGN_OR_RETURN(
      const auto paths,
      catalog::ExpandKey(catalog, key, catalog::KeyTarget::kNumber));
  // A trial plays the same decks at every value, and this limit changes them.
  const auto* const lane_limit = v1::LaneRules::descriptor()->FindFieldByNumber(
      v1::LaneRules::kMaxUnitsFieldNumber);
  if (std::ranges::any_of(paths, [&](const catalog::Path& path) {
        return path.back().field == lane_limit;
      })) {
    return absl::InvalidArgumentError(absl::StrCat(
        text::Quote(key),
        " cannot be tuned, since the limit on a lane decides which decks are "
        "legal; try each value with `lanesim experiment --set "
        "lane_rules.max_units=N`"));
  }
  if (catalog::IsPattern(key)) return 100;
  const auto* field = paths.front().back().field;
  if (field->is_repeated() ||
      field->cpp_type() != google::protobuf::FieldDescriptor::CPPTYPE_INT32)
    return absl::InvalidArgumentError(text::Quote(key) +
                                      " is not a number of the game");
  return catalog::NumberAt(catalog, paths.front());
}

std::string SettingOf(const std::string& key, int32_t value) {
  return catalog::IsPattern(key) ? absl::StrCat(key, "*=", value, "%")
                                 : absl::StrCat(key, "=", value);
}

int32_t Multiplied(double factor, int32_t value) {
  constexpr double kLimit = std::numeric_limits<int32_t>::max();
  return static_cast<int32_t>(
      std::clamp(std::round(factor * value), -kLimit, kLimit));
}

absl::Status NothingToTry(const std::string& key, int32_t current, int32_t from,
                          int32_t to, const std::string& flags) {
  return absl::InvalidArgumentError(
      absl::StrCat("there is nothing to try from ", from, " to ", to, ", with ",
                   text::Quote(key), " at ", current, "; give a range with ",
                   flags, ", the lower first"));
}

absl::StatusOr<int> EntryToMeasure(const MeasuredEntries& entries,
                                   const std::string& name,
                                   const std::string& key) {
  if (!name.empty()) return entries.Find(name);
  const std::string start = key.substr(0, key.find('.', key.find('.') + 1));
  const bool in_many = catalog::IsPattern(start);
  if (const absl::StatusOr<int> owner = entries.Find(start);
      owner.ok() && !in_many)
    return *owner;
  return absl::InvalidArgumentError(absl::StrCat(
      in_many ? text::Quote(key) + " is not within one entry"
              : "no deck can hold what " + text::Quote(key) + " belongs to",
      "; name the entry to measure with --entry"));
}

Schedule::Scope ScopeOfMeasure(const MeasuredEntries& entries, Measure measure,
                               int entry_index) {
  // Par comes from the entry's whole scale, and a synergy's replacements are
  // the other synergies.
  const bool whole_scale =
      measure == Measure::kOverPar ||
      (measure == Measure::kReplacement &&
       entries[entry_index].kind == v1::ENTRY_KIND_SYNERGY);
  return {.entries = whole_scale ? entries.ScaleOf(entry_index).entries
                                 : std::vector{entry_index},
          .holders_only = true,
          .focus = measure == Measure::kWinRate ? Schedule::Focus::kBase
                                                : Schedule::Focus::kAll,
          .main_entry = entry_index};
}

bool FitsTarget(const v1::Estimate& estimate, double target) {
  return !estimate.thin() && estimate.low() <= target &&
         target <= estimate.high();
}

absl::StatusOr<std::optional<v1::Estimate>> TrialMeter::Try(
    std::span<const std::string> settings) {
  v1::Catalog changed = runner_.catalog->proto();
  for (const std::string& setting : settings)
    RETURN_IF_ERROR(catalog::SetNumbers(setting, changed).status());
  const auto catalog = catalog::Catalog::Create(std::move(changed));
  if (!catalog.ok()) return std::optional<v1::Estimate>();
  BatchRunner runner = runner_;
  runner.catalog = *catalog;
  ASSIGN_OR_RETURN(const BattleCounts counts, player_.Play(runner));
  battles_ += BattlesIn(schedule_, {});
  std::optional<v1::Estimate> estimate =
      EstimateMeasure(counts, measure_, entry_index_);
  if (estimate) return estimate;
  return absl::InvalidArgumentError(absl::StrCat(
      schedule_.population().entries()[entry_index_].Key(), " has no ",
      MeasureName(measure_),
      " on this ladder: no deck that plays holds it, or it has no peers"));
}

}  // namespace lanesim::meta
