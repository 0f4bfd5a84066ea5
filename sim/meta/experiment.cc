#include "sim/meta/experiment.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "sim/explain/notation.h"
#include "sim/meta/best_decks.h"
#include "sim/meta/counts.h"
#include "sim/meta/estimate.h"
#include "sim/meta/report.h"
#include "sim/meta/tally.h"

namespace lanesim::meta {
namespace {

constexpr size_t kListedDecks = 10;

// A figure before and after, and its difference on the same cells.
struct Paired {
  Paired& operator+=(const Paired& other) {
    for (size_t i = 0; i < tallies.size(); ++i) tallies[i] += other.tallies[i];
    return *this;
  }
  std::array<Tally, 3> tallies;
};

Cell WinTime(const Bout& bout) {
  double sum = 0;
  double wins = 0;
  for (const Bout::Battle& battle : bout.battles) {
    if (battle.outcome == engine::Outcome::kDraw) continue;
    sum += battle.duration_ms;
    ++wins;
  }
  return {wins == 0 ? 0 : sum / wins / kLongestBattleMs, wins / 2};
}

// In the order of kBattleMetrics.
constexpr std::array<Cell (*)(const Bout&), 4> kOverallCells = {
    WinTime, [](const Bout& bout) { return Cell{bout.draws()}; },
    [](const Bout& bout) { return Cell{bout.Mean(&Bout::Battle::timed_out)}; },
    [](const Bout& bout) { return Cell{bout.leader_score()}; }};

v1::EntryName ArchetypeEntry(Archetype archetype) {
  v1::EntryName name;
  name.set_kind("archetype");
  name.set_id(kArchetypes[archetype].id);
  name.set_name(name.id());
  name.set_name_ko(kArchetypes[archetype].korean);
  return name;
}

absl::Status ResolveSubject(const Arm& before, const Arm& after,
                            Criterion& criterion) {
  const std::string lower = absl::AsciiStrToLower(criterion.of);
  const std::string bare(absl::StripPrefix(lower, "archetype."));
  if (std::ranges::count(kArchetypes, bare, &ArchetypeName::id) > 0 &&
      criterion.metric == "score") {
    criterion.of = "archetype." + bare;
    return absl::OkStatus();
  }
  absl::Status fault;
  for (const Arm* arm : {&after, &before}) {
    const absl::StatusOr<int> subject =
        arm->population.subjects().Find(criterion.of);
    fault.Update(subject.status());
    if (!subject.ok()) continue;
    const v1::EntryName name = arm->population.subjects()[*subject].Name();
    criterion.of = name.kind() + "." + name.id();
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat(criterion.place, ": ", fault.message()));
}

// Nothing without data on both sides.
std::optional<v1::Comparison> Compare(const Metric& metric,
                                      const Paired& paired) {
  const auto before = paired.tallies[0].Resample();
  const auto after = paired.tallies[1].Resample();
  const auto change = paired.tallies[2].Resample();
  if (!before || !after || !change || (!metric.is_share && before->value == 0))
    return std::nullopt;
  const double unit = metric.is_share ? 1 : kLongestBattleMs;
  const Bounds bounds = {0, unit};
  v1::Comparison comparison;
  comparison.set_metric(metric.name);
  *comparison.mutable_before() = before->Scaled(unit).ToEstimate(bounds);
  *comparison.mutable_after() = after->Scaled(unit).ToEstimate(bounds);
  if (metric.is_share) {
    *comparison.mutable_change() = change->ToEstimate(kDifference);
  } else {
    // The arms may win different battles, so this is a ratio of two means.
    const double ratio = after->value / before->value;
    Replicates relative =
        after->Combine(1 / before->value, *before, -ratio / before->value);
    relative.value = ratio - 1;
    *comparison.mutable_change() = relative.ToEstimate({-1, kUnbounded.high});
  }
  return comparison;
}

class Trial {
 public:
  Trial(const Schedule& schedule, const Arm& before, const Arm& after)
      : schedule_(schedule),
        arms_{&before, &after},
        counts_{Counts(before.population), Counts(after.population)} {}

  // Thread-safe.
  absl::Status PlayLot(const std::vector<int>& rows) {
    std::array<std::vector<Bout>, 2> bouts;
    for (size_t arm = 0; arm < 2; ++arm) {
      auto played = PlayRows(*arms_[arm], rows);
      if (!played.ok()) return played.status();
      bouts[arm] = *std::move(played);
    }
    const std::scoped_lock lock(mutex_);
    for (size_t first = 0; const int member : rows) {
      const std::vector<int> opponents =
          population().Opponents(member, schedule_.opponents());
      CountRow(member, opponents, &bouts[0][first], &bouts[1][first]);
      first += opponents.size();
    }
    return absl::OkStatus();
  }

  v1::ExperimentReport Report() const {
    v1::ExperimentReport report;
    report.set_format_version(kReportFormat);
    *report.mutable_before() = population().Stamp();
    *report.mutable_after() = arms_[1]->population.Stamp();
    *report.mutable_ladder() = population().job().ladder().summary();
    report.set_battles(2 * schedule_.base_battles());
    report.set_changed_battles(changed_);
    for (size_t metric = 0; metric < overall_.size(); ++metric) {
      if (auto comparison = Compare(kBattleMetrics[metric], overall_[metric]))
        *report.add_overall() = *std::move(comparison);
    }
    AddScores(report);
    for (v1::Comparison& share : TopDeckShares(
             {population(), counts_[0]}, {arms_[1]->population, counts_[1]}))
      *report.add_top_deck_shares() = std::move(share);
    for (auto* family : {report.mutable_overall(), report.mutable_scores(),
                         report.mutable_top_deck_shares()})
      MarkSignificant(*family);
    AddDeckChanges(report);
    return report;
  }

 private:
  const Population& population() const { return arms_[0]->population; }

  absl::StatusOr<std::vector<Bout>> PlayRows(
      const Arm& arm, const std::vector<int>& rows) const {
    Card card;
    for (const int member : rows) {
      const int deck = card.Shared(*arm.population[member].deck);
      for (const int opponent :
           population().Opponents(member, schedule_.opponents()))
        card.Pair(deck, card.Shared(*arm.population[opponent].deck),
                  population().Seed(member, opponent));
    }
    return arm.venue.Play(std::move(card));
  }

  void CountRow(int member, const std::vector<int>& opponents,
                const Bout* before, const Bout* after) {
    for (size_t i = 0; i < opponents.size(); ++i) {
      counts_[0].AddBout(member, opponents[i], before[i]);
      counts_[1].AddBout(member, opponents[i], after[i]);
      for (size_t battle = 0; battle < 2; ++battle)
        changed_ +=
            before[i].battles[battle] == after[i].battles[battle] ? 0 : 1;
    }
    const auto paired = [&](Cell (*cell)(const Bout&)) {
      return Paired{{Tally(population(), member, opponents,
                           [&](size_t i) { return cell(before[i]); }),
                     Tally(population(), member, opponents,
                           [&](size_t i) { return cell(after[i]); }),
                     Tally(population(), member, opponents, [&](size_t i) {
                       return Cell{cell(after[i]).value -
                                   cell(before[i]).value};
                     })}};
    };
    for (size_t metric = 0; metric < overall_.size(); ++metric)
      overall_[metric] += paired(kOverallCells[metric]);

    // A deck counts for what it holds in either arm, and for its first
    // archetype.
    std::vector<v1::EntryName> names = {
        ArchetypeEntry(population()[member].archetype)};
    for (const Arm* arm : arms_) {
      for (const Holding& holding : arm->population[member].holdings)
        names.push_back(arm->population.subjects()[holding.subject].Name());
    }
    const Paired scores =
        paired([](const Bout& bout) { return Cell{bout.score()}; });
    std::set<Key> counted;
    for (v1::EntryName& name : names) {
      const Key key(name.kind(), name.id());
      if (!counted.insert(key).second) continue;
      Cohort& cohort = cohorts_[key];
      cohort.scores += scores;
      // The same name whichever row comes first.
      if (name.name() >= cohort.name.name()) cohort.name = std::move(name);
    }
  }

  void AddScores(v1::ExperimentReport& report) const {
    std::vector<v1::Comparison> scores;
    for (const auto& [key, cohort] : cohorts_) {
      std::optional<v1::Comparison> comparison =
          Compare({.name = "score"}, cohort.scores);
      if (!comparison) continue;
      *comparison->mutable_of() = cohort.name;
      scores.push_back(*std::move(comparison));
    }
    std::ranges::stable_sort(
        scores, std::greater(),
        [](const v1::Comparison& each) { return each.change().value(); });
    for (v1::Comparison& comparison : scores)
      *report.add_scores() = std::move(comparison);
  }

  void AddDeckChanges(v1::ExperimentReport& report) const {
    const auto score = [&](size_t arm, int member) {
      return counts_[arm].decks()[member].weighted_score();
    };
    const auto gain = [&](int member) {
      return score(1, member) - score(0, member);
    };
    std::vector<int> members = population().players();
    std::erase_if(members, [&](int member) { return gain(member) == 0; });
    std::ranges::stable_sort(members, std::greater(), gain);
    if (members.size() > 2 * kListedDecks)
      members.erase(members.begin() + kListedDecks,
                    members.end() - kListedDecks);
    for (const int member : members) {
      v1::DeckChange& change = *report.add_decks();
      change.set_name(population().NameOf(member));
      change.set_line(explain::DeckLine(*arms_[1]->population[member].deck));
      change.set_before(Rounded(score(0, member)));
      change.set_after(Rounded(score(1, member)));
    }
  }

  using Key = std::pair<std::string, std::string>;
  struct Cohort {
    v1::EntryName name;
    Paired scores;
  };

  const Schedule& schedule_;
  const std::array<const Arm*, 2> arms_;
  std::mutex mutex_;
  std::array<Counts, 2> counts_;
  int64_t changed_ = 0;
  std::array<Paired, kOverallCells.size()> overall_;
  std::map<Key, Cohort> cohorts_;
};

}  // namespace

absl::StatusOr<Schedule> ExperimentSchedule(const Population& population) {
  return Schedule::Create(population, population.job().budget() / 2,
                          {.subjects = std::vector<int>()});
}

absl::StatusOr<v1::ExperimentReport> Experiment(
    const Schedule& schedule, const Arm& before, const Arm& after,
    std::vector<Criterion> criteria) {
  for (Criterion& criterion : criteria) {
    if (criterion.of.empty()) continue;
    if (absl::Status status = ResolveSubject(before, after, criterion);
        !status.ok())
      return status;
  }
  Trial trial(schedule, before, after);
  absl::Status status = before.venue.ForEach(
      static_cast<int>(schedule.lots().size()),
      [&](int lot) { return trial.PlayLot(schedule.lots()[lot]); });
  if (!status.ok()) return status;
  v1::ExperimentReport report = trial.Report();
  JudgeCriteria(criteria, report);
  return report;
}

void MarkSignificant(
    google::protobuf::RepeatedPtrField<v1::Comparison>& comparisons) {
  std::vector<double> p_values;
  for (const v1::Comparison& comparison : comparisons)
    p_values.push_back(PValue(comparison.change(), 0, 0));
  for (int i = 0; const double q_value : QValues(p_values))
    comparisons[i++].set_significant(q_value <= kFalseDiscoveryRate);
}

}  // namespace lanesim::meta
