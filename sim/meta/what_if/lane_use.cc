#include "sim/meta/what_if/lane_use.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/placements.h"
#include "sim/decks/lane_limit.h"
#include "sim/meta/matchup_list.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/comparisons.h"
#include "sim/meta/what_if/experiment.h"
#include "sim/meta/what_if/metrics.h"
#include "sim/meta/what_if/top_deck_shares.h"

namespace lanesim::meta {
namespace {

// A top deck meets this many of its band's best decks. Every third of them is
// in the heats, and the others are in the final.
constexpr size_t kLaneRivals = 48;
constexpr size_t kHeatEvery = 3;

bool IsPositional(const v1::Ability* ability) {
  return ability->passive().cleave_pct() != 0 ||
         catalog::SelectsByPosition(ability->to().who()) ||
         std::ranges::any_of(ability->effects(), [](const v1::Effect& effect) {
           return catalog::SelectsByPosition(effect.to().who());
         });
}

// Returns the bytes of each entry that cleaves or selects by position.
std::set<std::string> PositionalEntries(const v1::Catalog& content) {
  std::set<std::string> found;
  for (const catalog::CatalogEntry& entry : catalog::Entries(content)) {
    if (std::ranges::any_of(entry.abilities, IsPositional) ||
        (entry.kind == v1::ENTRY_KIND_STATUS &&
         entry.As<v1::Status>().modifiers().cleave_pct() != 0))
      found.insert(entry.message->SerializeAsString());
  }
  return found;
}

// Plays the ways to divide one deck's line among the lanes. The heats find the
// best way for each number of lanes, and the final compares those on other
// opponents, so that a number of lanes gains nothing from having more ways.
class LaneContest {
 public:
  // `ranking` is that of the member's band, which has at least two decks.
  LaneContest(const Population& population, int member,
              std::span<const int> ranking)
      : population_(&population), member_(member) {
    for (const int rival : ranking) {
      const size_t met = heats_.size() + final_.size();
      if (met == kLaneRivals) break;
      if (rival != member)
        (met % kHeatEvery == 0 ? heats_ : final_).push_back(rival);
    }
    if (final_.empty()) final_ = heats_;
    const int limit = decks::LaneLimit(population.catalog().proto()).per_lane();
    const int units = catalog::PlacementCount(*population[member].deck);
    for (int front = std::min(units, limit); front >= 0; --front) {
      for (int mid = std::min(units - front, limit); mid >= 0; --mid) {
        const Sizes sizes = {front, mid, units - front - mid};
        if (sizes.back() <= limit)
          ways_[engine::kLaneCount -
                static_cast<int>(std::ranges::count(sizes, 0))]
              .push_back(sizes);
      }
    }
  }

  int member() const { return member_; }

  int64_t battles() const {
    if (ways_.size() == 1) return 0;
    size_t battles = 0;
    for (const auto& [lanes, ways] : ways_)
      battles += ways.size() * heats_.size() + 2 * final_.size();
    return static_cast<int64_t>(battles);
  }

  // Returns the fewest lanes that no more lanes clearly beat.
  absl::StatusOr<int> Play(const BatchRunner& runner) const {
    int best = ways_.begin()->first;
    if (ways_.size() == 1) return best;
    std::vector<PairedResult> best_results;
    for (const auto& [lanes, ways] : ways_) {
      ASSIGN_OR_RETURN(const Sizes winner, WinnerOfHeats(ways, runner));
      MatchupList list;
      const int deck = list.AddDeck(Divided(winner));
      for (const int rival : final_)
        list.AddMatchup(deck, AddRival(rival, list), SeedAgainst(rival));
      ASSIGN_OR_RETURN(auto results, runner.Play(list));
      if (!best_results.empty() && !ClearlyBeats(results, best_results))
        continue;
      best = lanes;
      best_results = std::move(results);
    }
    return best;
  }

 private:
  using Sizes = std::array<int, engine::kLaneCount>;

  // Returns whether `a` is ahead by over one standard error. As in a sign test,
  // only the opponents against which they differ add to the variance.
  static bool ClearlyBeats(std::span<const PairedResult> a,
                           std::span<const PairedResult> b) {
    double lead = 0;
    double variance = 0;
    for (size_t i = 0; i < a.size(); ++i) {
      const double gain = a[i].score() - b[i].score();
      lead += gain;
      variance += gain * gain;
    }
    return lead > std::sqrt(variance);
  }

  v1::Deck Divided(const Sizes& sizes) const {
    const v1::Deck& whole = *(*population_)[member_].deck;
    v1::Deck deck = whole;
    int number = 0;
    for (size_t lane = 0; auto* units : catalog::LanesOf(deck)) {
      units->Clear();
      for (const int end = number + sizes[lane++]; number < end; ++number)
        *units->Add() = catalog::PlacementAt(whole, number);
    }
    return deck;
  }

  int AddRival(int rival, MatchupList& list) const {
    return list.AddSharedDeck(*(*population_)[rival].deck);
  }

  uint64_t SeedAgainst(int rival) const {
    return population_->Seed(member_, rival, RandomStream::kSearch);
  }

  absl::StatusOr<Sizes> WinnerOfHeats(const std::vector<Sizes>& ways,
                                      const BatchRunner& runner) const {
    MatchupList list;
    for (const Sizes& sizes : ways) {
      const int deck = list.AddDeck(Divided(sizes));
      for (size_t leader = 0; const int rival : heats_)
        list.AddBattles(deck, AddRival(rival, list),
                        SeedAgainst(rival) + leader++ % 2);
    }
    ASSIGN_OR_RETURN(const auto battles, runner.PlayBattles(list));
    // Ways that win as often are told apart by the HP that the winners keep.
    std::vector<std::pair<double, double>> scores(ways.size());
    for (size_t i = 0; const BattleSummary& battle : battles) {
      auto& [wins, margin] = scores[i++ / heats_.size()];
      wins += battle.score();
      margin += (battle.score() - 0.5) * battle.winner_hp;
    }
    return ways[std::ranges::max_element(scores) - scores.begin()];
  }

  const Population* population_;
  int member_;
  std::vector<int> heats_;
  std::vector<int> final_;
  // The key is the number of lanes in use.
  std::map<int, std::vector<Sizes>> ways_;
};

std::optional<v1::Estimate> MeanOfTopDecks(const LaneUse& arm,
                                           const Metric& metric,
                                           DayRange days) {
  std::vector<double> values;
  std::vector<double> weights;
  std::vector<int> players;
  for (const LaneUse::TopDeck& deck : arm.decks) {
    if (!days.Has(deck.day)) continue;
    values.push_back(metric.is_share ? int{deck.lanes > 1} : deck.lanes);
    weights.push_back(deck.weight);
    players.push_back(deck.player);
  }
  if (values.empty()) return std::nullopt;
  return MeanOverPlayers(
      values, metric.is_share ? kShare : Bounds{1, engine::kLaneCount}, weights,
      players);
}

// The arms have different top decks, so they count as independent.
v1::Estimate ChangeOfTopDecks(const Metric& metric, const v1::Estimate& before,
                              const v1::Estimate& after, bool arms_differ) {
  const v1::Estimate apart = Difference(after, before);
  const double ratio = after.value() / std::max(before.value(), 1.0);
  const double error =
      metric.is_share
          ? apart.std_error()
          : std::hypot(after.std_error(), ratio * before.std_error()) /
                before.value();
  v1::Estimate change = EstimateWithInterval(
      metric.is_share ? apart.value() : ratio - 1, arms_differ ? error : 0,
      apart.degrees_of_freedom(), metric.is_share ? kDifference : kUnbounded);
  change.set_count(apart.count());
  change.set_thin(apart.thin());
  if (arms_differ) AllowForUnseenChange(apart.degrees_of_freedom() + 1, change);
  return change;
}

std::optional<v1::Comparison> CompareTopDecks(
    const std::array<LaneUse, 2>& arms, const Metric& metric, DayRange days,
    bool arms_differ) {
  const auto before = MeanOfTopDecks(arms[0], metric, days);
  const auto after = MeanOfTopDecks(arms[1], metric, days);
  if (!before || !after) return std::nullopt;
  v1::Comparison comparison;
  comparison.set_metric(metric.name);
  *comparison.mutable_before() = *before;
  *comparison.mutable_after() = *after;
  *comparison.mutable_change() =
      ChangeOfTopDecks(metric, *before, *after, arms_differ);
  if (!metric.is_share) return comparison;
  for (v1::Estimate* share :
       {comparison.mutable_before(), comparison.mutable_after()})
    AllowForUnseen(share->degrees_of_freedom() + 1, *share);
  return comparison;
}

}  // namespace

bool MeasuresLaneUse(const v1::Catalog& before, const v1::Catalog& after,
                     std::span<const Criterion> criteria) {
  return std::ranges::any_of(criteria, IsLaneMetric, &Criterion::metric) ||
         before.lane_rules().max_units() != after.lane_rules().max_units() ||
         PositionalEntries(before) != PositionalEntries(after);
}

absl::StatusOr<LaneUse> MeasureLaneUse(const BattleCounts& counts,
                                       const BatchRunner& runner,
                                       int64_t budget) {
  const Population& population = counts.population();
  std::vector<std::vector<int>> rankings(population.bands().size());
  std::vector<int> top;
  for (int band = 0; std::vector<int> & ranking : rankings) {
    ranking = counts.Ranking(band++);
    if (ranking.size() < 2) continue;
    double left = 0;
    for (const int member : ranking)
      left += kBestShare * population[member].weight;
    for (auto member = ranking.begin(); left > 0; ++member) {
      top.push_back(*member);
      left -= population[*member].weight;
    }
  }
  population.RandomFor(RandomStream::kSearch).Shuffle(top);

  LaneUse use;
  std::vector<LaneContest> contests;
  for (const int member : top) {
    LaneContest contest(population, member, rankings[population[member].band]);
    if (use.battles + contest.battles() > budget) break;
    use.battles += contest.battles();
    contests.push_back(std::move(contest));
  }
  use.decks.resize(contests.size());
  // A contest's batches are small, so each thread needs a contest of its own.
  BatchRunner spread = runner;
  if (runner.executor != nullptr)
    spread.concurrency = runner.executor->threads();
  RETURN_IF_ERROR(spread.ForEach(contests.size(), [&](int i) -> absl::Status {
    const PopulationMember& member = population[contests[i].member()];
    ASSIGN_OR_RETURN(const int lanes, contests[i].Play(runner));
    use.decks[i] = {member.deck->day(), member.player, member.weight, lanes};
    return absl::OkStatus();
  }));
  return use;
}

void CompareLaneUse(const std::array<LaneUse, 2>& arms,
                    std::span<const Criterion> criteria,
                    v1::ExperimentReport& report) {
  const bool arms_differ = ArmsDiffer(report);
  for (const Metric& metric : kLaneMetrics) {
    if (auto overall = CompareTopDecks(arms, metric, {}, arms_differ))
      *report.add_overall() = *std::move(overall);
  }
  for (const Criterion& criterion : criteria) {
    if (!IsLaneMetric(criterion.metric) || criterion.days == DayRange())
      continue;
    if (auto asked = CompareTopDecks(arms, MetricNamed(criterion.metric),
                                     criterion.days, arms_differ))
      AddAsked(*std::move(asked), criterion.days, report);
  }
}

}  // namespace lanesim::meta
