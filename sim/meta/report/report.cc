#include "sim/meta/report/report.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/meta/report/entry_stats.h"
#include "sim/meta/report/sections.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

// Returns a part of the budget, which has one divisor for the first million and
// another for the rest. A small budget goes mainly to the entries.
int64_t PartOfBudget(const Population& population, int first, int rest) {
  const int64_t budget = population.job().budget();
  const int64_t million = std::min<int64_t>(budget, 1'000'000);
  return million / first + (budget - million) / rest;
}

// The follow-up battles and the pairs get no more than they can use.
int64_t FollowUpBattles(const Population& population) {
  return std::min<int64_t>(PartOfBudget(population, 10, 7), 1'500'000);
}
int64_t PairBattles(const Population& population) {
  return std::min<int64_t>(PartOfBudget(population, 16, 9), 1'000'000);
}

// Returns the median of a histogram, interpolated linearly within its bin.
double MedianMs(const std::vector<int64_t>& bins, int bin_ms) {
  double left = static_cast<double>(
                    std::accumulate(bins.begin(), bins.end(), int64_t{0})) /
                2;
  for (size_t bin = 0; bin < bins.size() && left > 0; ++bin) {
    if (bins[bin] >= left) return std::round((bin + left / bins[bin]) * bin_ms);
    left -= bins[bin];
  }
  return 0;
}

v1::Estimate ShareOf(const BattleCounts& counts, Measure measure,
                     int band = BattleCounts::kAllBands) {
  return counts.Resample(measure, 0, band).value_or(Replicates()).ToShare();
}

void AddHealth(const BattleCounts& counts, v1::Health& health) {
  std::vector<int64_t> bins = counts.Durations();
  health.set_median_duration_ms(MedianMs(bins, counts.bin_ms()));
  *health.mutable_draw_rate() = ShareOf(counts, Measure::kDraws);
  *health.mutable_time_out_rate() = ShareOf(counts, Measure::kTimeOuts);
  *health.mutable_leader_score() = ShareOf(counts, Measure::kLeader);
  health.set_bin_ms(counts.bin_ms());
  while (!bins.empty() && bins.back() == 0) bins.pop_back();
  health.mutable_durations()->Add(bins.begin(), bins.end());
}

void AddBands(const BattleCounts& counts, v1::MetaReport& report) {
  for (const Band& band : counts.population().bands()) {
    const int index = report.bands_size();
    v1::BandReport& out = *report.add_bands();
    out.set_first_day(band.first_day);
    out.set_last_day(band.last_day);
    out.set_decks(static_cast<int32_t>(band.ring.size()));
    out.set_median_duration_ms(
        MedianMs(counts.Durations(index), counts.bin_ms()));
    if (band.ring.size() > 1)
      *out.mutable_draw_rate() = ShareOf(counts, Measure::kDraws, index);
  }
}

void AddDecks(const Population& population, const BattleCounts& counts,
              v1::MetaReport& report) {
  for (int member = 0; member < population.size(); ++member) {
    const DeckRecord& record = counts.decks()[member];
    v1::DeckStats& deck = *report.add_decks();
    deck.set_name(population.NameOf(member));
    deck.set_day(population[member].deck->day());
    deck.set_archetype(kArchetypes[population[member].archetype].id);
    deck.set_battles(record.battles);
    deck.set_wins(record.wins);
    deck.set_draws(record.draws);
    if (record.battles == 0) continue;
    deck.set_score(record.score());
    deck.set_weighted_score(Rounded(record.weighted_score()));
  }
}

v1::BudgetSplit SplitOf(const Schedule& schedule) {
  v1::BudgetSplit split;
  split.set_budget(schedule.population().job().budget());
  split.set_base_battles(schedule.base_battles());
  split.set_paired_battles(schedule.paired_battles());
  split.set_all_pairs(schedule.all_pairs());
  split.set_opponents(schedule.opponents());
  split.set_paired_opponents(schedule.opponents_of_variants());
  return split;
}

}  // namespace

absl::StatusOr<Schedule> ReportSchedule(const Population& population) {
  return Schedule::Create(population,
                          population.job().budget() -
                              FollowUpBattles(population) -
                              PairBattles(population),
                          {});
}

absl::StatusOr<v1::MetaReport> BuildReport(const Schedule& schedule,
                                           const BattleCounts& counts,
                                           BatchRunner runner,
                                           const v1::MetaReport* previous) {
  const Population& population = schedule.population();
  v1::MetaReport report;
  report.set_format_version(kReportFormat);
  *report.mutable_stamp() = population.Stamp();
  *report.mutable_ladder() = population.Summary();
  *report.mutable_budget() = SplitOf(schedule);
  AddBands(counts, report);
  AddDecks(population, counts, report);
  AddEntryStats(counts, report);
  AddFits(counts, report);
  AddArchetypeStats(counts, report);
  AddHealth(counts, *report.mutable_health());
  if (previous != nullptr)
    *report.mutable_movement() = MovementSince(*previous, report);

  const int64_t tenth = FollowUpBattles(population) / 10;
  std::atomic<int64_t> played =
      AddFiring(population, tenth, *report.mutable_health());
  runner.on_played = [&played](int64_t battles) { played += battles; };
  const FollowUpContext context = {population, counts, runner};
  RETURN_IF_ERROR(AddTopDecks(context, 5 * tenth, report));
  RETURN_IF_ERROR(AddCounters(context, 3 * tenth, *report.mutable_ruling()));
  RETURN_IF_ERROR(AddStyleValue(context, tenth / 2, report));
  // A small ladder leaves most of the budget unspent, and so do its pairs.
  const int64_t scheduled = schedule.base_battles() + schedule.paired_battles();
  RETURN_IF_ERROR(AddPairs(
      context, std::min(PairBattles(population), scheduled / 5), report));
  RETURN_IF_ERROR(AddFindings(context, tenth / 2, report));
  report.mutable_budget()->set_follow_up_battles(played);
  return report;
}

}  // namespace lanesim::meta
