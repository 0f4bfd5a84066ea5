#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/status_macros.h"
#include "sim/decks/notation_writer.h"
#include "sim/meta/battle_counts.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/report/report.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/asked_figures.h"
#include "sim/meta/what_if/comparisons.h"
#include "sim/meta/what_if/experiment.h"
#include "sim/meta/what_if/figures.h"
#include "sim/meta/what_if/lane_use.h"
#include "sim/meta/what_if/metrics.h"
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

// These follow the order of kLadderMetrics.
constexpr std::array<Observer, 4> kOverallObservations = {
    WinTime, Observe<&MeetingResult::draws>, Observe<&MeetingResult::time_outs>,
    Observe<&MeetingResult::leader_score>};

absl::Status CheckHasDays(const Population& population, DayRange days) {
  std::set<int> held;
  for (const int member : population.active_members())
    held.insert(population[member].deck->day());
  if (days == DayRange() ||
      std::ranges::any_of(held, [days](int day) { return days.Has(day); }))
    return absl::OkStatus();
  held.erase(0);
  return absl::InvalidArgumentError(absl::StrCat(
      "no deck plays ", days.ToString(), "; ",
      held.empty() ? "the ladder's decks have no `day`"
                   : "the ladder's days are " + absl::StrJoin(held, ", ")));
}

absl::Status CheckIsTried(std::span<const EntryTrial> trials,
                          const Criterion& criterion) {
  if (criterion.metric != kTrialScore.name ||
      std::ranges::any_of(trials, [&](const EntryTrial& trial) {
        return Figure{trial.tried.entry()}.Concerns(criterion);
      }))
    return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "trial_score needs --try to put ",
      criterion.of.empty() ? "an entry" : criterion.of, " into some decks"));
}

// Resolves the criterion's `of`, which may be an entry of either arm, and
// checks that the experiment has what it asks for.
absl::Status PrepareCriterion(const Arm& before, const Arm& after,
                              std::span<const EntryTrial> trials,
                              Criterion& criterion) {
  absl::Status status = ResolveSubject(after.population.entries(), criterion);
  if (!status.ok() &&
      !ResolveSubject(before.population.entries(), criterion).ok())
    return status;
  status = CheckHasDays(before.population, criterion.days);
  status.Update(CheckIsTried(trials, criterion));
  if (status.ok()) return status;
  return absl::InvalidArgumentError(
      absl::StrCat(criterion.place, ": ", status.message()));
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
    // a ratio of two means.
    *comparison.mutable_change() = RelativeChange(*before, *after);
  }
  return comparison;
}

class LadderExperiment {
 public:
  LadderExperiment(const Arm& before, const Arm& after,
                   std::span<const Criterion> criteria,
                   std::span<const EntryTrial> trials)
      : arms_{&before, &after},
        trials_(trials),
        counts_{BattleCounts(before.population),
                BattleCounts(after.population)},
        trial_of_(before.population.size(), kNoTrial),
        periods_(1) {
    for (int number = 0; const EntryTrial& trial : trials) {
      for (const int member : trial.members) trial_of_[member] = number;
      ++number;
    }
    for (const Criterion& criterion : criteria) {
      if (!NeedsOwnBattles(criterion) &&
          std::ranges::count(periods_, criterion.days, &Period::days) == 0)
        periods_.push_back({criterion.days});
    }
  }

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
    std::vector<Period*> periods;
    for (Period& period : periods_) {
      if (period.days.Has(population()[row.member].deck->day()))
        periods.push_back(&period);
    }
    for (size_t metric = 0; metric < kOverallObservations.size(); ++metric) {
      const ArmTallies tallies = Tallies(row, kOverallObservations[metric]);
      for (Period* period : periods) period->overall[metric] += tallies;
    }
    CountScores(row, periods);
  }

  v1::ExperimentReport Report() const {
    v1::ExperimentReport report;
    report.set_format_version(kReportFormat);
    *report.mutable_before() = population().Stamp();
    *report.mutable_after() = arms_[1]->population.Stamp();
    *report.mutable_ladder() = population().Summary();
    report.set_changed_battles(changed_);
    for (const EntryTrial& trial : trials_) *report.add_tried() = trial.tried;
    const bool arms_differ = ArmsDiffer(report);
    AddComparisons(periods_.front(), arms_differ, report);
    for (const Period& period : std::span(periods_).subspan(1))
      AddAskedOfPeriod(period, arms_differ, report);
    AddDeckChanges(report);
    return report;
  }

  // Adds the use of lanes, and the battles that it took, to the report.
  absl::Status AddLaneUse(std::span<const Criterion> criteria,
                          v1::ExperimentReport& report) const {
    std::array<LaneUse, 2> uses;
    for (size_t arm = 0; arm < uses.size(); ++arm) {
      ASSIGN_OR_RETURN(uses[arm],
                       MeasureLaneUse(counts_[arm], arms_[arm]->runner,
                                      BudgetOfLaneUse(population())));
      report.set_asked_battles(report.asked_battles() + uses[arm].battles);
      report.set_battles(report.battles() + uses[arm].battles);
    }
    CompareLaneUse(uses, criteria, report);
    return absl::OkStatus();
  }

 private:
  static constexpr int kNoTrial = -1;

  // Holds the tallies of the decks of some days.
  struct Period {
    DayRange days = {};
    std::array<ArmTallies, kOverallObservations.size()> overall = {};
    // These two are keyed by the number of a cohort, and by that of a trial.
    std::map<int, ArmTallies> scores = {};
    std::map<int, ArmTallies> trial_scores = {};
  };

  // A cohort is an archetype's decks, or an entry's holders.
  struct Cohort {
    v1::EntryName name;
    int number = 0;
  };

  const Population& population() const { return arms_[0]->population; }

  // With `plain_only`, the opponents that got a tried entry are left out.
  ArmTallies Tallies(const ComparedRow& row, Observer observe,
                     bool plain_only = false) const {
    std::array<std::vector<Observation>, 2> arms;
    for (size_t arm = 0; arm < arms.size(); ++arm) {
      arms[arm].reserve(row.opponents.size());
      for (const PairedResult& pair : row.results[arm])
        arms[arm].push_back(observe({pair.battles}));
    }
    const auto tally = [&](auto observation) {
      return JackknifeTally(
          population(), row.member, row.opponents, [&](size_t i) {
            return plain_only && trial_of_[row.opponents[i]] != kNoTrial
                       ? Observation{0, 0}
                       : observation(i);
          });
    };
    return {tally([&](size_t i) { return arms[0][i]; }),
            tally([&](size_t i) { return arms[1][i]; }), tally([&](size_t i) {
              return Observation{arms[1][i].value - arms[0][i].value};
            })};
  }

  void CountScores(const ComparedRow& row,
                   const std::vector<Period*>& periods) {
    const ArmTallies scores = Tallies(row, Observe<&MeetingResult::score>);
    for (const Cohort* cohort : CohortsOf(row.member)) {
      for (Period* period : periods) period->scores[cohort->number] += scores;
    }
    const int trial = trial_of_[row.member];
    if (trial == kNoTrial) return;
    const ArmTallies against_plain =
        Tallies(row, Observe<&MeetingResult::score>, /*plain_only=*/true);
    for (Period* period : periods) period->trial_scores[trial] += against_plain;
  }

  // A deck counts for the entries that it holds in either arm, and for its
  // archetype in the unchanged arm.
  std::vector<Cohort*> CohortsOf(int member) {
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
    return cohorts;
  }

  Cohort& CohortOf(const v1::EntryName& name) {
    const Cohort next = {name, static_cast<int>(cohorts_.size())};
    Cohort& cohort = cohorts_.try_emplace(SubjectOf(name), next).first->second;
    // The arms may name an entry differently. Taking the greater name makes the
    // choice independent of the order of the rows.
    if (name.name() >= cohort.name.name()) cohort.name = name;
    return cohort;
  }

  void AddComparisons(const Period& period, bool arms_differ,
                      v1::ExperimentReport& report) const {
    for (size_t metric = 0; metric < period.overall.size(); ++metric) {
      if (auto comparison = Compare(kLadderMetrics[metric],
                                    period.overall[metric], arms_differ))
        *report.add_overall() = *std::move(comparison);
    }
    const auto add = [&](const Metric& metric, const v1::EntryName& of,
                         const ArmTallies& tallies, auto& list) {
      auto comparison = Compare(metric, tallies, arms_differ);
      if (!comparison) return;
      *comparison->mutable_of() = of;
      list.Add(*std::move(comparison));
    };
    for (const auto& [key, cohort] : cohorts_) {
      const auto scores = period.scores.find(cohort.number);
      if (scores != period.scores.end())
        add(MetricNamed("score"), cohort.name, scores->second,
            *report.mutable_scores());
    }
    for (const auto& [trial, scores] : period.trial_scores)
      add(kTrialScore, trials_[trial].tried.entry(), scores,
          *report.mutable_trial_scores());
    for (v1::Comparison& share :
         TopDeckShares(counts_[0], counts_[1], period.days))
      *report.add_top_deck_shares() = std::move(share);
  }

  void AddAskedOfPeriod(const Period& period, bool arms_differ,
                        v1::ExperimentReport& report) const {
    v1::ExperimentReport all;
    AddComparisons(period, arms_differ, all);
    for (const auto* list : {&all.overall(), &all.scores(), &all.trial_scores(),
                             &all.top_deck_shares()}) {
      for (const v1::Comparison& each : *list)
        AddAsked(each, period.days, report);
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
  const std::span<const EntryTrial> trials_;
  std::array<BattleCounts, 2> counts_;
  int64_t changed_ = 0;
  // This has the number of each member's trial.
  std::vector<int> trial_of_;
  // The first period has all the days.
  std::vector<Period> periods_;
  // The key is "KIND.ID".
  std::map<std::string, Cohort> cohorts_;
  // For each arm, this has the cohort of each entry that has been counted.
  std::array<std::vector<Cohort*>, 2> cohort_of_entry_;
};

}  // namespace

absl::StatusOr<v1::ExperimentReport> ExperimentOnLadder(
    const ExperimentPlan& plan, const Arm& before, const Arm& after,
    std::vector<Criterion> criteria, std::span<const EntryTrial> trials) {
  const Schedule& schedule = plan.schedule;
  for (Criterion& criterion : criteria)
    RETURN_IF_ERROR(PrepareCriterion(before, after, trials, criterion));
  LadderExperiment experiment(before, after, criteria, trials);
  ASSIGN_OR_RETURN(const int64_t known, PlayArms(schedule, before, after,
                                                 [&](const ComparedRow& row) {
                                                   experiment.Count(row);
                                                 }));
  v1::ExperimentReport report = experiment.Report();
  report.set_battles(2 * schedule.base_battles());
  report.set_known_battles(known);
  const int64_t left =
      before.population.job().budget() / 2 - schedule.base_battles() -
      (plan.measures_lanes ? BudgetOfLaneUse(before.population) : 0);
  RETURN_IF_ERROR(AddAskedFigures(criteria, before, after, left, report));
  if (plan.measures_lanes)
    RETURN_IF_ERROR(experiment.AddLaneUse(criteria, report));
  JudgeExperiment(criteria, report);
  return report;
}

}  // namespace lanesim::meta
