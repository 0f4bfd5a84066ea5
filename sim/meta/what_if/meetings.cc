#include "sim/meta/what_if/meetings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/what_if/metrics.h"
#include "sim/meta/what_if/top_deck_shares.h"

namespace lanesim::meta {
namespace {

Figures TimeFigure(const std::optional<Replicates>& time) {
  if (!time) return {};
  return {{.estimate = time->ToEstimate({0, kLongestBattleMs}),
           .replicates = time}};
}

void AddShare(const v1::EntryName& of, const std::optional<Replicates>& share,
              Figures& figures) {
  if (share)
    figures.push_back(
        {.of = of, .estimate = share->ToShare(), .replicates = share});
}

}  // namespace

v1::MetaJob JobOfMembers(const Population& population,
                         std::span<const int> members) {
  v1::MetaJob job;
  *job.mutable_rules() = population.job().rules();
  job.set_seed(population.job().seed());
  job.set_band_days(population.job().band_days());
  for (const int member : members) {
    v1::Deck& deck = *job.mutable_ladder()->add_decks();
    deck = *population[member].deck;
    deck.set_player(absl::StrCat(population[member].player));
  }
  job.mutable_ladder()->mutable_summary()->set_decks(job.ladder().decks_size());
  return job;
}

Meetings::Meetings(const Population& population, int opponents)
    : population_(population) {
  for (const Band& band : population.bands()) {
    if (band.ring.size() < 2) continue;
    for (const int member : band.ring) {
      const Row& row = rows_.emplace_back(Row{
          member, population.Opponents(member, opponents), list_.battles()});
      const int deck = list_.AddSharedDeck(*population[member].deck);
      for (const int opponent : row.opponents) {
        list_.AddBattles(deck, list_.AddSharedDeck(*population[opponent].deck),
                         population.Seed(member, opponent) +
                             population.Leader(member, opponent));
      }
    }
  }
}

bool Meetings::Answers(const FigureQuery& query) {
  return query.metric != "value_over_par" && query.metric != "firing_rate" &&
         !IsMonsterMetric(query.metric);
}

Figures Meetings::FiguresOf(const FigureQuery& query, Results results) const {
  const std::string& metric = query.metric;
  if (metric == "median_time") return MedianTime(query.days, results);
  if (metric == "top_deck_share") return TopShares(query.days, results);
  if (MetricNamed(metric).of_entries) return Scores(query, results);
  if (metric == "win_time") {
    const auto time =
        Mean(query.days, results, [](const Row&, int, const auto& battle) {
          return Observation{battle.duration_ms / kLongestBattleMs,
                             battle.drawn() ? 0.0 : 1.0};
        });
    return time ? TimeFigure(time->Scaled(kLongestBattleMs)) : Figures();
  }
  const bool of_leader = metric == "leader_score";
  const bool of_draws = metric == "draw_rate";
  const auto observe = [&](const Row& row, int opponent,
                           const BattleSummary& battle) {
    const MeetingResult meeting = {{&battle, 1},
                                   population_.Leader(row.member, opponent)};
    if (of_leader) return Observation{meeting.leader_score()};
    return Observation{of_draws ? meeting.draws() : meeting.time_outs()};
  };
  Figures figures;
  AddShare({}, Mean(query.days, results, observe), figures);
  return figures;
}

std::vector<const Meetings::Row*> Meetings::RowsOf(DayRange days) const {
  std::vector<const Row*> rows;
  for (const Row& row : rows_) {
    if (days.Has(population_[row.member].deck->day())) rows.push_back(&row);
  }
  return rows;
}

JackknifeTally Meetings::Tally(const Row& row, Results results,
                               Observe observe) const {
  return {population_, row.member, row.opponents, [&](size_t i) {
            return observe(row, row.opponents[i],
                           results[row.first_battle + i]);
          }};
}

std::optional<Replicates> Meetings::Mean(DayRange days, Results results,
                                         Observe observe) const {
  JackknifeTally sum;
  for (const Row* row : RowsOf(days)) sum += Tally(*row, results, observe);
  return sum.Resample();
}

// The interval is Woodruff's. The jackknife gives that of the share of battles
// below the median, and the slope of the quantiles turns it into a time.
Figures Meetings::MedianTime(DayRange days, Results results) const {
  std::vector<int32_t> times;
  for (const Row* row : RowsOf(days)) {
    for (const BattleSummary& battle :
         results.subspan(row->first_battle, row->opponents.size()))
      times.push_back(battle.duration_ms);
  }
  if (times.empty()) return {};
  std::ranges::sort(times);
  const auto quantile = [&times](double share) {
    return times[static_cast<size_t>(share *
                                     static_cast<double>(times.size() - 1))];
  };
  const int32_t median = quantile(0.5);
  const auto below =
      Mean(days, results, [median](const Row&, int, const auto& battle) {
        return Observation{battle.duration_ms < median ? 1.0 : 0.0};
      });
  if (!below) return {};
  const double reach =
      std::clamp(2 * below->ToEstimate(kShare).std_error(), 0.01, 0.5);
  const int32_t half_width =
      (quantile(0.5 + reach) - quantile(0.5 - reach)) / 2;
  Replicates time = below->Scaled(-half_width / reach);
  time.value = median;
  return TimeFigure(time);
}

Figures Meetings::Scores(const FigureQuery& query, Results results) const {
  const bool against_others = query.metric == "archetype_score";
  const auto observe = [&](const Row& row, int opponent,
                           const BattleSummary& battle) {
    const bool alike =
        population_[row.member].archetype == population_[opponent].archetype;
    return Observation{battle.score(), against_others && alike ? 0.0 : 1.0};
  };
  std::array<JackknifeTally, kArchetypeCount> archetypes;
  std::map<int, JackknifeTally> entries;
  for (const Row* row : RowsOf(query.days)) {
    const JackknifeTally scores = Tally(*row, results, observe);
    archetypes[population_[row->member].archetype] += scores;
    if (against_others) continue;
    for (const Holding& holding : population_[row->member].holdings)
      entries[holding.entry_index] += scores;
  }
  Figures figures;
  for (int archetype = 0; const JackknifeTally& tally : archetypes)
    AddShare(ArchetypeEntry(static_cast<Archetype>(archetype++)),
             tally.Resample(), figures);
  for (const auto& [entry_index, tally] : entries)
    AddShare(population_.entries().NameOf(entry_index), tally.Resample(),
             figures);
  return figures;
}

Figures Meetings::TopShares(DayRange days, Results results) const {
  BattleCounts counts(population_);
  const std::vector<const Row*> rows = RowsOf(days);
  if (rows.empty()) return {};
  for (const Row* row : rows) {
    for (size_t i = 0; i < row->opponents.size(); ++i)
      counts.AddMeeting(row->member, row->opponents[i],
                        {results.subspan(row->first_battle + i, 1)});
  }
  Figures figures;
  for (const v1::Comparison& share : TopDeckShares(counts, counts, days))
    figures.push_back({.of = share.of(), .estimate = share.after()});
  return figures;
}

}  // namespace lanesim::meta
