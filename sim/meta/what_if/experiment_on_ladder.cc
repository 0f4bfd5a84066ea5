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
#include "sim/base/status_macros.h"
#include "sim/decks/notation_writer.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/report/report.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/experiment.h"
#include "sim/meta/what_if/top_deck_shares.h"

namespace lanesim::meta {
namespace {

constexpr size_t kListedDecks = 10;

// Tallies a figure in each arm, and its paired difference on the same matchups.
struct ArmTallies {
  ArmTallies& operator+=(const ArmTallies& other) {
    before += other.before;
    after += other.after;
    change += other.change;
    return *this;
  }

  JackknifeTally before;
  JackknifeTally after;
  JackknifeTally change;
};

Observation WinTime(const PairedResult& pair) {
  double sum = 0;
  double wins = 0;
  for (const PairedResult::Battle& battle : pair.battles) {
    if (battle.outcome == engine::Outcome::kDraw) continue;
    sum += battle.duration_ms;
    ++wins;
  }
  return {wins == 0 ? 0 : sum / wins / kLongestBattleMs, wins / 2};
}

// These follow the order of kBattleMetrics.
constexpr std::array<Observation (*)(const PairedResult&), 4>
    kOverallObservations = {
        WinTime,
        [](const PairedResult& pair) { return Observation{pair.draws()}; },
        [](const PairedResult& pair) {
          return Observation{pair.Mean(&PairedResult::Battle::timed_out)};
        },
        [](const PairedResult& pair) {
          return Observation{pair.leader_score()};
        }};

absl::Status ResolveCriterionEntry(const Arm& before, const Arm& after,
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
    const absl::StatusOr<int> entry_index =
        arm->population.entries().Find(criterion.of);
    fault.Update(entry_index.status());
    if (!entry_index.ok()) continue;
    const v1::EntryName name = arm->population.entries().NameOf(*entry_index);
    criterion.of = name.kind() + "." + name.id();
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat(criterion.place, ": ", fault.message()));
}

// Returns nothing unless both arms have data.
std::optional<v1::Comparison> Compare(const Metric& metric,
                                      const ArmTallies& tallies,
                                      bool arms_differ) {
  const auto before = tallies.before.Resample();
  const auto after = tallies.after.Resample();
  const auto change = tallies.change.Resample();
  if (!before || !after || !change || (!metric.is_share && before->value == 0))
    return std::nullopt;
  const auto estimate = [&](const Replicates& arm) {
    return metric.is_share
               ? arm.ToShare()
               : arm.Scaled(kLongestBattleMs).ToEstimate({0, kLongestBattleMs});
  };
  v1::Comparison comparison;
  comparison.set_metric(metric.name);
  *comparison.mutable_before() = estimate(*before);
  *comparison.mutable_after() = estimate(*after);
  if (metric.is_share) {
    *comparison.mutable_change() = change->ToEstimate(kDifference);
    if (metric.is_rare && arms_differ)
      AllowForUnseenChange(change->players, *comparison.mutable_change());
  } else {
    // The battles that have a winner differ between the arms, so the change is
    // a ratio of two means. Its replicates come from the delta method.
    const double ratio = after->value / before->value;
    Replicates relative =
        after->Combine(1 / before->value, *before, -ratio / before->value);
    relative.value = ratio - 1;
    *comparison.mutable_change() = relative.ToEstimate({-1, kUnbounded.high});
  }
  return comparison;
}

class LadderExperiment {
 public:
  LadderExperiment(const Schedule& schedule, const Arm& before,
                   const Arm& after)
      : schedule_(schedule),
        arms_{&before, &after},
        counts_{BattleCounts(before.population),
                BattleCounts(after.population)} {}

  // Several threads may play chunks at once.
  absl::Status PlayChunk(const std::vector<int>& rows) {
    std::vector<Pairing> pairings;
    for (const int member : rows) {
      for (const int opponent :
           population().Opponents(member, schedule_.opponents()))
        pairings.emplace_back(member, opponent);
    }
    std::array<std::vector<PairedResult>, 2> results;
    for (size_t arm = 0; arm < 2; ++arm) {
      ASSIGN_OR_RETURN(
          results[arm],
          PlayPairings(arms_[arm]->population, arms_[arm]->runner, pairings));
    }
    const std::scoped_lock lock(mutex_);
    for (size_t first = 0; const int member : rows) {
      const std::vector<int> opponents =
          population().Opponents(member, schedule_.opponents());
      CountRow(member, opponents, &results[0][first], &results[1][first]);
      first += opponents.size();
    }
    return absl::OkStatus();
  }

  v1::ExperimentReport Report() const {
    v1::ExperimentReport report;
    report.set_format_version(kReportFormat);
    *report.mutable_before() = population().Stamp();
    *report.mutable_after() = arms_[1]->population.Stamp();
    *report.mutable_ladder() = population().Summary();
    report.set_battles(2 * schedule_.base_battles());
    report.set_changed_battles(changed_);
    const bool arms_differ = ArmsDiffer(report);
    for (size_t metric = 0; metric < overall_.size(); ++metric) {
      if (auto comparison =
              Compare(kBattleMetrics[metric], overall_[metric], arms_differ))
        *report.add_overall() = *std::move(comparison);
    }
    AddScores(report);
    for (v1::Comparison& share : TopDeckShares(counts_[0], counts_[1]))
      *report.add_top_deck_shares() = std::move(share);

    AddDeckChanges(report);
    return report;
  }

 private:
  const Population& population() const { return arms_[0]->population; }

  void CountRow(int member, const std::vector<int>& opponents,
                const PairedResult* before, const PairedResult* after) {
    for (size_t i = 0; i < opponents.size(); ++i) {
      counts_[0].AddPair(member, opponents[i], before[i]);
      counts_[1].AddPair(member, opponents[i], after[i]);
      for (size_t battle = 0; battle < 2; ++battle)
        changed_ +=
            before[i].battles[battle] == after[i].battles[battle] ? 0 : 1;
    }
    const auto tallies = [&](Observation (*observation)(const PairedResult&)) {
      return ArmTallies{
          JackknifeTally(population(), member, opponents,
                         [&](size_t i) { return observation(before[i]); }),
          JackknifeTally(population(), member, opponents,
                         [&](size_t i) { return observation(after[i]); }),
          JackknifeTally(population(), member, opponents, [&](size_t i) {
            return Observation{observation(after[i]).value -
                               observation(before[i]).value};
          })};
    };
    for (size_t metric = 0; metric < overall_.size(); ++metric)
      overall_[metric] += tallies(kOverallObservations[metric]);

    // A deck counts for the entries that it holds in either arm, and for its
    // archetype in the unchanged arm.
    std::vector<v1::EntryName> names = {
        ArchetypeEntry(population()[member].archetype)};
    for (const Arm* arm : arms_) {
      for (const Holding& holding : arm->population[member].holdings)
        names.push_back(arm->population.entries().NameOf(holding.entry_index));
    }
    const ArmTallies scores = tallies(
        [](const PairedResult& pair) { return Observation{pair.score()}; });
    std::set<Key> counted;
    for (v1::EntryName& name : names) {
      const Key key(name.kind(), name.id());
      if (!counted.insert(key).second) continue;
      Cohort& cohort = cohorts_[key];
      cohort.scores += scores;
      // The arms may name an entry differently. Taking the greater name makes
      // the choice independent of the order of the rows.
      if (name.name() >= cohort.name.name()) cohort.name = std::move(name);
    }
  }

  void AddScores(v1::ExperimentReport& report) const {
    for (const auto& [key, cohort] : cohorts_) {
      std::optional<v1::Comparison> comparison =
          Compare({.name = "score"}, cohort.scores, ArmsDiffer(report));
      if (!comparison) continue;
      *comparison->mutable_of() = cohort.name;
      *report.add_scores() = *std::move(comparison);
    }
  }

  void AddDeckChanges(v1::ExperimentReport& report) const {
    const auto score = [&](size_t arm, int member) {
      return counts_[arm].decks()[member].weighted_score();
    };
    const auto gain = [&](int member) {
      return score(1, member) - score(0, member);
    };
    std::vector<int> members = population().active_members();
    std::erase_if(members, [&](int member) { return gain(member) == 0; });
    std::ranges::stable_sort(members, std::greater(), gain);
    if (members.size() > 2 * kListedDecks)
      members.erase(members.begin() + kListedDecks,
                    members.end() - kListedDecks);
    for (const int member : members) {
      v1::DeckChange& change = *report.add_decks();
      change.set_name(population().NameOf(member));
      change.set_line(decks::DeckLine(*arms_[1]->population[member].deck));
      change.set_before(Rounded(score(0, member)));
      change.set_after(Rounded(score(1, member)));
    }
  }

  using Key = std::pair<std::string, std::string>;
  struct Cohort {
    v1::EntryName name;
    ArmTallies scores;
  };

  const Schedule& schedule_;
  const std::array<const Arm*, 2> arms_;
  std::mutex mutex_;
  std::array<BattleCounts, 2> counts_;
  int64_t changed_ = 0;
  std::array<ArmTallies, kOverallObservations.size()> overall_;
  std::map<Key, Cohort> cohorts_;
};

}  // namespace

absl::StatusOr<Schedule> ExperimentSchedule(const Population& population) {
  return Schedule::Create(population, population.job().budget() / 2,
                          {.entries = std::vector<int>()});
}

absl::StatusOr<v1::ExperimentReport> ExperimentOnLadder(
    const Schedule& schedule, const Arm& before, const Arm& after,
    std::vector<Criterion> criteria) {
  for (Criterion& criterion : criteria) {
    if (criterion.of.empty()) continue;
    RETURN_IF_ERROR(ResolveCriterionEntry(before, after, criterion));
  }
  LadderExperiment experiment(schedule, before, after);
  RETURN_IF_ERROR(
      before.runner.ForEach(schedule.chunks().size(), [&](int chunk) {
        return experiment.PlayChunk(schedule.chunks()[chunk]);
      }));
  v1::ExperimentReport report = experiment.Report();
  JudgeExperiment(criteria, report);
  return report;
}

}  // namespace lanesim::meta
