#include "sim/meta/what_if/figures.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "lanesim/v1/meta.pb.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/terms.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/decisive_share.h"
#include "sim/meta/report/scale_rating.h"
#include "sim/meta/report/sections.h"
#include "sim/meta/schedule.h"
#include "sim/meta/what_if/meetings.h"
#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

// More meetings would hardly narrow an interval, since players differ far more.
constexpr int64_t kMostMeetingsOfADeck = 16;

// Returns the population's decks of those days, with their players, or nothing
// if no two of them meet.
std::optional<v1::MetaJob> JobOfDays(const Population& population,
                                     DayRange days) {
  std::vector<int> members;
  std::vector<int> in_band(population.bands().size());
  for (const int member : population.active_members()) {
    if (!days.Has(population[member].deck->day())) continue;
    members.push_back(member);
    ++in_band[population[member].band];
  }
  if (std::ranges::max(in_band) < 2) return std::nullopt;
  return JobOfMembers(population, members);
}

absl::StatusOr<Figures> ParOfAll(const Population& population,
                                 const BatchRunner& runner, int64_t budget) {
  ASSIGN_OR_RETURN(const auto schedule,
                   Schedule::Create(population, budget, {}));
  ASSIGN_OR_RETURN(const BattleCounts counts, PlaySchedule(schedule, runner));
  Figures figures;
  for (const Scale& scale : population.entries().scales()) {
    for (const auto& [entry_index, rating] :
         RateScale(counts, scale, UselessEntries(counts, scale))) {
      const auto value = rating.values.find(BattleCounts::kAllBands);
      if (value == rating.values.end()) continue;
      figures.push_back({.of = population.entries().NameOf(entry_index),
                         .estimate = value->second.ToEstimate(kDifference),
                         .replicates = value->second});
    }
  }
  return figures;
}

absl::StatusOr<Figures> ParFigures(const Population& population,
                                   const BatchRunner& runner, DayRange days,
                                   int64_t budget) {
  if (days == DayRange()) return ParOfAll(population, runner, budget);
  std::optional<v1::MetaJob> job = JobOfDays(population, days);
  if (!job) return Figures();
  // An error works out from this which budget would be enough.
  job->set_budget(population.job().budget());
  ASSIGN_OR_RETURN(const auto part, Population::Create(runner.catalog, *job));
  return ParOfAll(part, runner, budget);
}

// Estimates a share from that many independent samples.
v1::Estimate ShareOfSamples(double share, int samples) {
  v1::Estimate estimate = EstimateWithInterval(
      share, std::sqrt(share * (1 - share) / std::max(samples, 1)), samples - 1,
      kShare);
  AllowForUnseen(samples, estimate);
  estimate.set_count(samples);
  estimate.set_thin(samples < kMinPlayers);
  return estimate;
}

Figures FiringOfAll(const Population& population, int64_t battles) {
  v1::Health health;
  AddFiring(population, battles, health);
  Figures figures;
  for (const v1::AbilityFiring& firing : health.abilities()) {
    const v1::EntryName& name = firing.entry();
    const int players =
        population.CountPlayers([&](const PopulationMember& member) {
          return std::ranges::any_of(member.holdings, [&](Holding holding) {
            const v1::EntryName& held =
                population.entries().NameOf(holding.entry_index);
            return held.id() == name.id() && held.kind() == name.kind();
          });
        });
    // The battles come in pairs, and a player's decks resemble each other.
    Figure& figure = figures.emplace_back(
        Figure{name, firing.ability(),
               ShareOfSamples(firing.share(),
                              std::min(firing.battles() / 2, players))});
    if (firing.thin()) figure.estimate.set_thin(true);
  }
  return figures;
}

}  // namespace

FigureQuery FigureQuery::For(const Criterion& criterion) {
  const Metric& metric = MetricNamed(criterion.metric);
  return {metric.worst_of == nullptr ? metric.name : metric.worst_of,
          criterion.days};
}

std::string SubjectOf(const v1::EntryName& name) {
  return absl::StrCat(name.kind(), ".", name.id());
}

std::string Figure::Subject() const {
  if (of.id().empty()) return "";
  return absl::StrCat(SubjectOf(of), ability.empty() ? "" : ".", ability);
}

bool Figure::Concerns(const Criterion& criterion) const {
  if (criterion.of.empty())
    return criterion.metric != "score" || of.kind() != "archetype";
  return (Subject() + ".").starts_with(criterion.of + ".");
}

absl::StatusOr<std::vector<Figures>> MeasureLadder(
    const Population& population, const BatchRunner& runner,
    std::span<const FigureQuery> queries, int64_t budget) {
  const int64_t pars =
      std::ranges::count(queries, "value_over_par", &FigureQuery::metric);
  // Par needs far more battles than the other figures do.
  const int64_t for_meetings = pars > 0 ? budget / 10 : budget;
  const Meetings meetings(
      population, static_cast<int>(std::clamp<int64_t>(
                      for_meetings / std::ssize(population.active_members()), 2,
                      kMostMeetingsOfADeck)));
  std::vector<BattleSummary> results;
  if (std::ranges::any_of(queries, Meetings::Answers)) {
    ASSIGN_OR_RETURN(results, runner.PlayBattles(meetings.list()));
  }
  const int64_t for_pars =
      budget - std::max<int64_t>(for_meetings, std::ssize(results));
  std::vector<Figures> figures;
  for (const FigureQuery& query : queries) {
    Figures& found = figures.emplace_back();
    if (Meetings::Answers(query)) {
      found = meetings.FiguresOf(query, results);
    } else if (query.metric == "firing_rate") {
      found = FiringFigures(population, query.days, for_meetings);
    } else {
      ASSIGN_OR_RETURN(
          found, ParFigures(population, runner, query.days, for_pars / pars));
    }
  }
  return figures;
}

Figures FiringFigures(const Population& population, DayRange days,
                      int64_t battles) {
  if (days == DayRange()) return FiringOfAll(population, battles);
  const std::optional<v1::MetaJob> job = JobOfDays(population, days);
  if (!job) return {};
  // These decks are legal, and two of them meet.
  return FiringOfAll(
      Population::Create(population.shared_catalog(), *job).value(), battles);
}

Figures MonsterFigures(const v1::RunsReport& report, const FigureQuery& query) {
  struct Fights {
    double wins = 0;
    int battles = 0;
    std::map<int, int> by_day;
  };
  const bool chosen = query.metric == "pve_win_rate";
  const bool by_tier = query.metric == "tier_win_rate";
  std::map<v1::MonsterTier, Fights> tiers;
  for (const v1::PveStats& stats : report.pve()) {
    const int battles = chosen ? stats.fought() : stats.tried();
    if (stats.day() == 0 || !query.days.Has(stats.day()) || battles == 0 ||
        (!chosen && stats.boss() == by_tier))
      continue;
    Fights& fights =
        tiers[by_tier ? stats.tier() : v1::MONSTER_TIER_UNSPECIFIED];
    fights.wins +=
        battles * (chosen ? stats.win_rate() : stats.tried_win_rate());
    fights.battles += battles;
    fights.by_day[stats.day()] += battles;
  }
  Figures figures;
  for (const auto& [tier, fights] : tiers) {
    // One run's battles are not independent, so only one day's count as
    // samples.
    int runs = 0;
    for (const auto& [day, battles] : fights.by_day)
      runs = std::max(runs, battles);
    figures.push_back(
        {.of = by_tier ? TierEntry(tier) : v1::EntryName(),
         .estimate = ShareOfSamples(fights.wins / fights.battles, runs)});
  }
  return figures;
}

v1::EntryName TierEntry(v1::MonsterTier tier) {
  v1::EntryName name;
  name.set_kind("tier");
  name.set_id(catalog::ValueName(tier));
  return name;
}

}  // namespace lanesim::meta
