#include "sim/meta/balance/game_probe.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/placements.h"
#include "sim/meta/balance/monster_trials.h"
#include "sim/meta/what_if/game_difference.h"
#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

constexpr int kLeastDecks = 5;

// The error of a median is far too large where few battles end near it. This
// bound, on the effect scale, keeps a large effect from passing for noise.
constexpr double kMostErrorOfTime = 0.1;

// Returns the figure on the effect scale. Without replicates it counts as
// exact.
Replicates OnEffectScale(const std::string& metric, const Figure& figure) {
  const double value = figure.estimate.value();
  Replicates scaled = figure.replicates.value_or(Replicates());
  scaled.value = ToEffectScale(metric, value);
  for (double& shift : scaled.shifts)
    shift = ToEffectScale(metric, value + shift) - scaled.value;
  return scaled;
}

double StandardErrorOf(const Replicates& replicates) {
  double variance = 0;
  for (const double shift : replicates.shifts) variance += shift * shift;
  return std::sqrt(variance);
}

// Returns up to `count` of the members whose decks are `wanted`, which are the
// first in the population's shuffled order.
std::set<int> FirstMembers(const Population& population, int count,
                           absl::FunctionRef<bool(const v1::Deck&)> wanted) {
  std::set<int> members;
  for (const int member : population.active_members()) {
    if (std::ssize(members) < count && wanted(*population[member].deck))
      members.insert(member);
  }
  return members;
}

// Returns the job with its decks' bonuses as the same stat points would buy
// them under `to`.
v1::MetaJob WithPointsOf(v1::MetaJob job, const v1::GrowthRules& from,
                         const v1::GrowthRules& to) {
  const auto scaled = [](int32_t bonus, int32_t old_point, int32_t new_point) {
    return static_cast<int32_t>(
        old_point == 0
            ? bonus
            : std::min<int64_t>(int64_t{bonus} * new_point / old_point,
                                engine::kMaxListedAttack));
  };
  for (v1::Deck& deck : *job.mutable_ladder()->mutable_decks()) {
    for (auto* lane : catalog::LanesOf(deck)) {
      for (v1::Placement& unit : *lane) {
        unit.set_bonus_hp(
            scaled(unit.bonus_hp(), from.point_hp(), to.point_hp()));
        unit.set_bonus_attack(scaled(unit.bonus_attack(), from.point_attack(),
                                     to.point_attack()));
      }
    }
  }
  return job;
}

}  // namespace

struct GameProbe::Version {
  // A firing rate is measured in that many battles.
  Figures FiguresOf(const FigureQuery& query, int battles) const {
    if (IsMonsterMetric(query.metric))
      return trials ? trials->FiguresOf(query, trial_results) : Figures();
    if (!meetings || !population) return {};
    return Meetings::Answers(query)
               ? meetings->FiguresOf(query, results)
               : FiringFigures(*population, query.days, battles);
  }

  BatchRunner runner;
  // These point to the probe's own jobs, unless the stat points differ.
  const v1::MetaJob* job = nullptr;
  const v1::MetaJob* hunters = nullptr;
  std::unique_ptr<Population> population = nullptr;
  std::unique_ptr<Meetings> meetings = nullptr;
  std::vector<BattleSummary> results = {};
  std::unique_ptr<MonsterTrials> trials = nullptr;
  std::vector<BattleSummary> trial_results = {};
};

absl::StatusOr<std::unique_ptr<GameProbe>> GameProbe::Create(
    const Population& population, const BatchRunner& runner,
    std::span<const Term> terms, Sample sample) {
  std::unique_ptr<GameProbe> probe(new GameProbe(terms, sample));
  for (const Term& term : terms) {
    if (term.query.metric != "value_over_par" &&
        std::ranges::count(probe->queries_, term.query) == 0)
      probe->queries_.push_back(term.query);
  }
  probe->ChooseDecks(population);
  const auto base = std::make_shared<Version>(
      Version{runner, &probe->job_, &probe->hunters_});
  RETURN_IF_ERROR(probe->Play(*base));
  probe->base_ = base;
  probe->base_figures_ = probe->Read(*base);
  return probe;
}

// Each query takes its own share of the decks, so that a narrow range of days
// is measured too. All take them in one shuffled order, so the shares overlap.
void GameProbe::ChooseDecks(const Population& population) {
  std::set<int> for_meetings;
  std::set<int> for_monsters;
  for (const FigureQuery& query : queries_) {
    if (IsMonsterMetric(query.metric)) {
      for_monsters.merge(FirstMembers(
          population, sample_.decks / 8, [&](const v1::Deck& deck) {
            return MeetsMonstersOf(query, deck, population.catalog().proto());
          }));
      continue;
    }
    const auto is_of_days = [&](const v1::Deck& deck) {
      return query.days.Has(deck.day());
    };
    if (for_meetings.empty()) {
      // At least two decks must share a band.
      for (const int first : FirstMembers(population, 1, is_of_days))
        for_meetings.insert(population.Opponent(first, 0));
    }
    for_meetings.merge(FirstMembers(
        population, sample_.decks / (query.days == DayRange() ? 1 : 4),
        is_of_days));
  }
  // A rare archetype needs enough decks too.
  std::array<int, kArchetypeCount> of_archetype = {};
  if (std::ranges::count(queries_, "archetype_score", &FigureQuery::metric) >
      0) {
    for (const int member : population.active_members()) {
      if (++of_archetype[population[member].archetype] <= sample_.decks / 20)
        for_meetings.insert(member);
    }
  }
  job_ = JobOfMembers(population,
                      std::vector(for_meetings.begin(), for_meetings.end()));
  hunters_ = JobOfMembers(
      population, std::vector(for_monsters.begin(), for_monsters.end()));
}

absl::Status GameProbe::Play(Version& version) const {
  const BatchRunner& runner = version.runner;
  std::optional<GameDifference> difference;
  if (base_ != nullptr) difference.emplace(base_->runner, runner);
  if (version.job->ladder().decks_size() > 0) {
    ASSIGN_OR_RETURN(auto population,
                     difference
                         ? Population::CreateLike(*base_->population,
                                                  runner.catalog, *version.job)
                         : Population::Create(runner.catalog, *version.job));
    version.population = std::make_unique<Population>(std::move(population));
    version.meetings =
        std::make_unique<Meetings>(*version.population, sample_.opponents);
    const MatchupList& list = version.meetings->list();
    ASSIGN_OR_RETURN(version.results,
                     difference
                         ? difference->PlayAgain(list, base_->meetings->list(),
                                                 base_->results)
                         : runner.PlayBattles(list));
  }
  if (version.hunters->ladder().decks_size() == 0) return absl::OkStatus();
  ASSIGN_OR_RETURN(const auto rules, run::Rulebook::Create(runner.catalog));
  version.trials = std::make_unique<MonsterTrials>(
      *rules, version.hunters->ladder(), queries_);
  const MatchupList& list = version.trials->list();
  ASSIGN_OR_RETURN(version.trial_results,
                   difference
                       ? difference->PlayAgain(list, base_->trials->list(),
                                               base_->trial_results)
                       : runner.PlayBattles(list));
  return absl::OkStatus();
}

std::vector<std::optional<Replicates>> GameProbe::Read(
    const Version& version) const {
  std::vector<std::optional<Replicates>> values(terms_.size());
  for (const FigureQuery& query : queries_) {
    const Figures figures = version.FiguresOf(query, sample_.decks);
    std::map<std::string, Replicates> by_subject;
    for (const Figure& figure : figures) {
      // A few decks say nothing, though a larger ladder will have more of them.
      if (figure.replicates && figure.estimate.count() < kLeastDecks) continue;
      by_subject[figure.Subject()] = OnEffectScale(query.metric, figure);
    }
    for (size_t i = 0; i < terms_.size(); ++i) {
      if (terms_[i].query != query) continue;
      const auto found = by_subject.find(terms_[i].figure.Subject());
      if (found != by_subject.end()) {
        values[i] = found->second;
      } else if (query.metric == "archetype_score" &&
                 std::ranges::count(figures, terms_[i].figure.Subject(),
                                    &Figure::Subject) == 0) {
        // An archetype that is gone neither leads nor trails.
        values[i] = {.value = 0.5};
      }
    }
  }
  return values;
}

absl::StatusOr<std::vector<double>> GameProbe::Worsening(
    std::shared_ptr<const catalog::Catalog> catalog) const {
  std::vector<double> worsening(terms_.size());
  if (queries_.empty()) return worsening;
  Version version = {base_->runner, &job_, &hunters_};
  version.runner.catalog = std::move(catalog);
  const v1::GrowthRules& from =
      base_->runner.catalog->proto().economy().growth();
  const v1::GrowthRules& to =
      version.runner.catalog->proto().economy().growth();
  v1::MetaJob job;
  v1::MetaJob hunters;
  if (sample_.from_runs && (from.point_hp() != to.point_hp() ||
                            from.point_attack() != to.point_attack())) {
    version.job = &(job = WithPointsOf(job_, from, to));
    version.hunters = &(hunters = WithPointsOf(hunters_, from, to));
  }
  RETURN_IF_ERROR(Play(version));
  const std::vector<std::optional<Replicates>> figures = Read(version);
  for (size_t i = 0; i < terms_.size(); ++i) {
    const std::optional<Replicates>& after = figures[i];
    const std::optional<Replicates>& before = base_figures_[i];
    if (!after || !before) continue;
    const Replicates change = after->Combine(1, *before, -1);
    const double error = StandardErrorOf(change);
    worsening[i] = terms_[i].Worsening(
        WithoutNoise(change.value, MetricNamed(terms_[i].query.metric).is_share
                                       ? error
                                       : std::min(error, kMostErrorOfTime)));
  }
  return worsening;
}

}  // namespace lanesim::meta
