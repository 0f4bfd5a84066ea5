// Lists the metrics that criteria and goals may name (docs/what-if.md), and
// finds what a criterion's `of` means. All functions are thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_METRICS_H_
#define LANESIM_SIM_META_WHAT_IF_METRICS_H_

#include <array>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/meta/measured_entries.h"
#include "sim/meta/what_if/criteria.h"

namespace lanesim::meta {

inline constexpr auto kLadderMetrics = std::to_array<Metric>({
    {.name = "win_time", .is_share = false},
    {.name = "draw_rate", .is_rare = true},
    {.name = "time_out_rate", .is_rare = true},
    {.name = "leader_score"},
    {.name = "score", .of_entries = true},
    {.name = "top_deck_share", .of_entries = true},
    {.name = "median_time", .is_share = false},
    {.name = "value_over_par", .of_entries = true},
    {.name = "par_distance", .of_entries = true, .worst_of = "value_over_par"},
    {.name = "archetype_score", .of_entries = true},
    {.name = "best_archetype_score", .worst_of = "archetype_score"},
    {.name = "firing_rate", .of_entries = true},
});

inline constexpr auto kMonsterMetrics = std::to_array<Metric>({
    {.name = "pve_win_rate"},
    {.name = "tier_win_rate", .of_entries = true},
    {.name = "boss_win_rate"},
});

// Only an experiment on whole runs has these. Its `score` is that of a bot.
inline constexpr auto kRunMetrics = std::to_array<Metric>({
    {.name = "run_days", .is_share = false},
    {.name = "last_day_rate"},
    {.name = "level", .is_share = false},
    {.name = "gold_per_day", .is_share = false},
});

// Only an experiment has these, on a ladder or on whole runs.
inline constexpr auto kLaneMetrics = std::to_array<Metric>({
    {.name = "multi_lane_share"},
    {.name = "mean_lanes", .is_share = false},
});

// Only an experiment that puts entries into decks has this.
inline constexpr Metric kTrialScore = {.name = "trial_score",
                                       .of_entries = true};

// Returns all the metrics above.
const std::vector<Metric>& AllMetrics();

// Returns the metric of that name, which must be one of them.
const Metric& MetricNamed(const std::string& name);

bool IsMonsterMetric(const std::string& name);
bool IsLaneMetric(const std::string& name);

// Works like ReadCriteria for an experiment on a ladder or `on_runs`, and
// refuses the metrics of the other kind.
absl::StatusOr<std::vector<Criterion>> ReadExperimentCriteria(
    const std::string& contents, const std::string& name, bool on_runs);

// Rewrites a criterion's `of`, if it has one, as Figure::Subject spells it.
// Returns InvalidArgument, with the criterion's place, if it names nothing that
// the metric measures.
absl::Status ResolveSubject(const MeasuredEntries& entries,
                            Criterion& criterion);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_METRICS_H_
