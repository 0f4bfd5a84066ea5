#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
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
#include "sim/meta/report/report.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/experiment.h"
#include "sim/meta/what_if/play_arms.h"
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

using Observer = Observation (*)(const MeetingResult&);

Observation WinTime(const MeetingResult& meeting) {
  const double won = 1 - meeting.draws();
  const double time = meeting.Mean([](const BattleSummary& battle) {
    return battle.drawn() ? 0 : battle.duration_ms;
  });
  return {won == 0 ? 0 : time / won / kLongestBattleMs, won};
}

template <double (MeetingResult::*kFigure)() const>
Observation Observe(const MeetingResult& meeting) {
  return {(meeting.*kFigure)()};
}

// These follow the order of kBattleMetrics.
constexpr std::array<Observer, 4> kOverallObservations = {
    WinTime, Observe<&MeetingResult::draws>, Observe<&MeetingResult::time_outs>,
    Observe<&MeetingResult::leader_score>};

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
  LadderExperiment(const Arm& before, const Arm& after)
      : arms_{&before, &after},
        counts_{BattleCounts(before.population),
                BattleCounts(after.population)} {}

  void Count(const ComparedRow& row) {
    const auto& [before, after] = row.results;
    for (size_t i = 0; i < row.own_meetings; ++i) {
      counts_[0].AddMeeting(row.member, row.opponents[i], {before[i].battles});
      counts_[1].AddMeeting(row.member, row.opponents[i], {after[i].battles});
      for (size_t battle = 0; battle < 2; ++battle) {
        changed_ += before[i].battles[battle].EndsLike(after[i].battles[battle])
                        ? 0
                        : 1;
      }
    }
    for (size_t metric = 0; metric < overall_.size(); ++metric)
      overall_[metric] += Tallies(row, kOverallObservations[metric]);
    CountScores(row.member, Tallies(row, Observe<&MeetingResult::score>));
  }

  v1::ExperimentReport Report() const {
    v1::ExperimentReport report;
    report.set_format_version(kReportFormat);
    *report.mutable_before() = population().Stamp();
    *report.mutable_after() = arms_[1]->population.Stamp();
    *report.mutable_ladder() = population().Summary();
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
  struct Cohort {
    v1::EntryName name;
    ArmTallies scores;
  };

  const Population& population() const { return arms_[0]->population; }

  ArmTallies Tallies(const ComparedRow& row, Observer observe) const {
    std::array<std::vector<Observation>, 2> arms;
    for (size_t arm = 0; arm < arms.size(); ++arm) {
      arms[arm].reserve(row.opponents.size());
      for (const PairedResult& pair : row.results[arm])
        arms[arm].push_back(observe({pair.battles}));
    }
    const auto tally = [&](auto observation) {
      return JackknifeTally(population(), row.member, row.opponents,
                            observation);
    };
    return {tally([&](size_t i) { return arms[0][i]; }),
            tally([&](size_t i) { return arms[1][i]; }), tally([&](size_t i) {
              return Observation{arms[1][i].value - arms[0][i].value};
            })};
  }

  void CountScores(int member, const ArmTallies& scores) {
    // A deck counts for the entries that it holds in either arm, and for its
    // archetype in the unchanged arm.
    std::vector<Cohort*> cohorts = {
        &CohortOf(ArchetypeEntry(population()[member].archetype))};
    for (size_t arm = 0; arm < arms_.size(); ++arm) {
      const Population& decks = arms_[arm]->population;
      cohort_of_entry_[arm].resize(decks.entries().size());
      for (const Holding& holding : decks[member].holdings) {
        Cohort*& cohort = cohort_of_entry_[arm][holding.entry_index];
        if (cohort == nullptr)
          cohort = &CohortOf(decks.entries().NameOf(holding.entry_index));
        if (std::ranges::count(cohorts, cohort) == 0) cohorts.push_back(cohort);
      }
    }
    for (Cohort* cohort : cohorts) cohort->scores += scores;
  }

  Cohort& CohortOf(const v1::EntryName& name) {
    Cohort& cohort = cohorts_[{name.kind(), name.id()}];
    // The arms may name an entry differently. Taking the greater name makes the
    // choice independent of the order of the rows.
    if (name.name() >= cohort.name.name()) cohort.name = name;
    return cohort;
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

  const std::array<const Arm*, 2> arms_;
  std::array<BattleCounts, 2> counts_;
  int64_t changed_ = 0;
  std::array<ArmTallies, kOverallObservations.size()> overall_;
  // The key is an entry's kind and id.
  std::map<std::pair<std::string, std::string>, Cohort> cohorts_;
  // For each arm, this has the cohort of each entry that has been counted.
  std::array<std::vector<Cohort*>, 2> cohort_of_entry_;
};

}  // namespace

absl::StatusOr<v1::ExperimentReport> ExperimentOnLadder(
    const Schedule& schedule, const Arm& before, const Arm& after,
    std::vector<Criterion> criteria) {
  for (Criterion& criterion : criteria) {
    if (criterion.of.empty()) continue;
    RETURN_IF_ERROR(ResolveCriterionEntry(before, after, criterion));
  }
  LadderExperiment experiment(before, after);
  ASSIGN_OR_RETURN(const int64_t known, PlayArms(schedule, before, after,
                                                 [&](const ComparedRow& row) {
                                                   experiment.Count(row);
                                                 }));
  v1::ExperimentReport report = experiment.Report();
  report.set_battles(2 * schedule.base_battles());
  report.set_known_battles(known);
  JudgeExperiment(criteria, report);
  return report;
}

}  // namespace lanesim::meta
