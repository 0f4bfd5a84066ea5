// Tests the language of criteria, and its metrics on games whose figures are
// known.

#include "sim/meta/what_if/criteria.h"

#include <atomic>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/base/random/random.h"
#include "sim/catalog/builtin.h"
#include "sim/meta/what_if/comparisons.h"
#include "sim/meta/what_if/experiment.h"
#include "sim/meta/what_if/figures.h"
#include "sim/meta/what_if/metrics.h"
#include "sim/meta/what_if/run_series.h"
#include "tests/sim/meta/test_ladders.h"
#include "tests/support/proto_text.h"

namespace lanesim::meta {
namespace {

using ::testing::HasSubstr;

absl::StatusOr<std::vector<Criterion>> ReadOnLadder(const std::string& text) {
  return ReadExperimentCriteria(text, "c", /*on_runs=*/false);
}

TEST(CriteriaLanguage, ReadsDaysBeforeOrAfterTheEntry) {
  for (const auto& [words, days] : std::map<std::string, DayRange>{
           {"of big bird", {}},
           {"on day 10 of big bird", {10, 10}},
           {"of big bird on days 16-20", {16, 20}},
           {"of big bird From Day 16 to 20", {16, 20}},
           {"of big bird from day 16", {16, DayRange::kNoLast}},
           {"of big bird until day 5", {1, 5}}}) {
    const Criterion read =
        ReadOnLadder(absl::StrCat("stop if score ", words, " > 5%")).value()[0];
    EXPECT_EQ(read.days, days) << words;
    EXPECT_EQ(read.of, "big bird");
  }
}

TEST(CriteriaLanguage, WithinStandsForBothSides) {
  const auto sides = ReadOnLadder("pass if win_time_change within 10%").value();
  ASSERT_EQ(sides.size(), 2);
  EXPECT_TRUE(sides[0].above && !sides[1].above);
  EXPECT_DOUBLE_EQ(sides[0].threshold, -0.1);
  EXPECT_DOUBLE_EQ(sides[1].threshold, 0.1);
}

TEST(CriteriaLanguage, NamesEachSlip) {
  for (const auto& [line, cause] : std::map<std::string, std::string>{
           {"pass if win_time on day 0 > 1s", "write days from 1 on"},
           {"pass if win_time on days 9-3 > 1s", "write days from 1 on"},
           {"pass if win_time from day > 1s", "write days from 1 on"},
           {"pass if win_time within 1s", "`within` is for a change"},
           {"pass if score_change within 1%", "a `stop if` line for each side"},
           {"pass if boss_win_rate > 1%", "so it needs --runs"}})
    EXPECT_THAT(ReadOnLadder(line).status().message(), HasSubstr(cause));
  EXPECT_EQ(
      ReadExperimentCriteria("pass if median_time_change within 1%", "c", true)
          .status()
          .message(),
      "c:1: median_time is measured on a ladder, so it cannot go with --runs");
}

// It also checks that the report counts its battles, and keeps to the budget.
absl::StatusOr<v1::ExperimentReport> JudgedOn(const SharedCatalog& today,
                                              const std::string& setting,
                                              const v1::MetaJob& job,
                                              const std::string& lines) {
  const SharedCatalog changed = CatalogWith(today, setting);
  const Population before = Population::Create(today, job).value();
  const Population after = Population::CreateLike(before, changed, job).value();
  std::atomic<int64_t> battles = 0;
  BatchRunner runner = TestRunner(today);
  runner.on_played = runner.on_known = [&](int64_t more) { battles += more; };
  BatchRunner patched = runner;
  patched.catalog = changed;
  const std::vector<Criterion> criteria = ReadOnLadder(lines).value();
  auto report = ExperimentOnLadder(
      PlanExperiment(before, changed->proto(), criteria).value(),
      {before, runner}, {after, patched}, criteria);
  EXPECT_EQ(report.ok() ? report->battles() : 0, battles);
  EXPECT_LE(battles, job.budget());
  return report;
}

// Each deck has a player of its own. Those of `late` play on day 2.
v1::MetaJob JobOfTwoDays(const SharedCatalog& catalog,
                         std::vector<std::string> early,
                         const std::vector<std::string>& late) {
  const auto first_late = static_cast<int>(early.size());
  early.insert(early.end(), late.begin(), late.end());
  v1::MetaJob job = JobOf(catalog, early, 40'000);
  for (int i = 0; v1::Deck & deck : *job.mutable_ladder()->mutable_decks()) {
    deck.set_day(i < first_late ? 1 : 2);
    deck.set_player(absl::StrCat(i++));
  }
  return job;
}

// A battle takes 5 swings of 900 ms on day 1, and 10 on day 2.
v1::MetaJob TimedJob(const SharedCatalog& catalog, const std::string& item) {
  return JobOfTwoDays(catalog, std::vector<std::string>(30, "ash" + item),
                      std::vector<std::string>(90, "birch+hp=300" + item));
}

TEST(CriteriaOnLadder, TimesAreThoseOfTheirDays) {
  const v1::ExperimentReport report =
      JudgedOn(TwinCatalog(), "units.ash.attack=100",
               TimedJob(TwinCatalog(), ""),
               "pass if win_time on day 1 < 3s\n"
               "pass if win_time_change from day 2 within 1%\n"
               "pass if median_time until day 1 < 3s\n"
               "pass if median_time_change on day 1 < -39%\n"
               "pass if median_time > 8s")
          .value();
  EXPECT_EQ(report.verdict(), "pass");
  std::vector<double> found;
  for (const v1::CriterionResult& result : report.criteria())
    found.push_back(result.found().value());
  EXPECT_THAT(found,
              testing::Pointwise(testing::DoubleNear(0.01),
                                 {2700.0, 0.0, 0.0, 2700.0, -0.4, 9000.0}));
  EXPECT_EQ(report.asked_size(), 4);
}

TEST(CriteriaOnLadder, DaysThatNoDeckHasAreRefused) {
  const auto refusal = [](const v1::MetaJob& job) {
    return std::string(JudgedOn(TwinCatalog(), "units.ash.hp=1", job,
                                "\npass if draw_rate from day 3 < 1%")
                           .status()
                           .message());
  };
  EXPECT_EQ(refusal(TimedJob(TwinCatalog(), "")),
            "c:2: no deck plays from day 3; the ladder's days are 1, 2");
  EXPECT_THAT(refusal(JobOf(TwinCatalog(), {"ash", "birch"})),
              HasSubstr("have no `day`"));
}

TEST(CriteriaOnLadder, TheTopDecksOfADayAreAmongThatDaysDecks) {
  std::vector<std::string> early(60, "ash");
  early.insert(early.end(), 60, "cedar+sword");
  v1::MetaJob job = JobOfTwoDays(TwinCatalog(), early,
                                 std::vector<std::string>(60, "birch+hp=900"));
  job.set_band_days(2);
  const v1::ExperimentReport report =
      JudgedOn(TwinCatalog(), "units.ash.attack=59", job,
               "pass if top_deck_share of sword on day 1 > 50%\n"
               "pass if top_deck_share of sword < 50%\n"
               "pass if score of birch on day 2 > 60%")
          .value();
  EXPECT_EQ(report.criteria(0).found().value(), 1);
  EXPECT_EQ(report.criteria(1).found().value(), 0);
  EXPECT_EQ(report.verdict(), "pass");
  EXPECT_EQ(report.asked_battles(), 0);
}

TEST(CriteriaOnLadder, AnAbilityFiresOnlyInBattlesThatLastLongEnough) {
  const SharedCatalog catalog = CatalogFromText(
      ProtoText(TwinCatalog()->proto()) +
      "equipment { id: 'bell' slot: SLOT_ACCESSORY abilities { id: 'ring' on: "
      "TRIGGER_TIMER every_ms: 6000 effects { action: ACTION_SHIELD amount: 1 "
      "to { who: WHO_SELF } } } }");
  const v1::ExperimentReport report =
      JudgedOn(catalog, "equipment.bell.abilities.ring.every_ms=3000",
               TimedJob(catalog, "+bell"),
               "pass if firing_rate_change of bell.ring on day 1 > 80%\n"
               "pass if firing_rate_change of bell on day 2 within 10%")
          .value();
  EXPECT_EQ(report.verdict(), "pass");
  EXPECT_EQ(report.criteria(0).found().value(), 1);
  EXPECT_EQ(report.criteria(0).ability(), "ring");
  EXPECT_EQ(report.criteria(1).found().value(), 0);
  EXPECT_GT(report.criteria(1).found().high(), 0);
}

TEST(CriteriaOnLadder, TheBestArchetypeMayBeAnotherAfterTheChange) {
  const SharedCatalog catalog = CatalogFromText(
      ProtoText(TwinCatalog()->proto()) +
      "units { id: 'oak' tags: 'tank' hp: 100 attack: 60 interval_ms: 900 }");
  std::vector<std::string> lines(30, "ash");
  lines.insert(lines.end(), 30, "oak");
  const v1::MetaJob job = JobOfTwoDays(catalog, lines, {});
  const v1::ExperimentReport report =
      JudgedOn(catalog, "units.oak.hp=900", job,
               "pass if best_archetype_score < 60%\n"
               "pass if archetype_score_change of dealer < -90%\n"
               "pass if best_archetype_score_change within 10%")
          .value();
  EXPECT_EQ(report.criteria(0).status(), "not_met");
  EXPECT_EQ(report.criteria(0).of().id(), "tank");
  EXPECT_TRUE(report.criteria(0).already_fails());
  EXPECT_EQ(report.criteria(1).found().value(), -1);
  EXPECT_EQ(report.criteria(2).found().value(), 0);
  EXPECT_EQ(report.criteria(2).status(), "met");
}

TEST(CriteriaOnLadder, ParFindsAUnitThatLeftItsTwinsEitherWay) {
  const v1::MetaJob job = JobOf(TwinCatalog(), TwinLadder(150, 3), 300'000);
  for (const int attack : {10, 150}) {
    const v1::ExperimentReport report =
        JudgedOn(TwinCatalog(), absl::StrCat("units.ash.attack=", attack), job,
                 "pass if par_distance < 5%\n"
                 "stop if par_distance_change > 3%\n"
                 "pass if value_over_par_change of ash > 0%\n"
                 "pass if par_distance of birch < 5%")
            .value();
    EXPECT_EQ(report.criteria(0).status(), "not_met");
    EXPECT_EQ(report.criteria(0).of().id(), "ash");
    EXPECT_FALSE(report.criteria(0).already_fails());
    EXPECT_EQ(report.criteria(1).status(), "met");
    EXPECT_EQ(report.criteria(2).status(), attack > 60 ? "met" : "not_met");
    EXPECT_EQ(report.criteria(3).status(), "met");
  }
}

TEST(CriteriaOnLadder, AnEmptyPatchChangesNoAskedFigure) {
  const SharedCatalog catalog = catalog::BuiltIn();
  std::string lines;
  for (const char* metric :
       {"median_time", "value_over_par", "par_distance", "archetype_score",
        "best_archetype_score", "firing_rate", "top_deck_share"})
    absl::StrAppend(&lines, "stop if ", metric, "_change from day 10 > 0\n");
  const v1::ExperimentReport report =
      JudgedOn(catalog, "units.boss.hp*=1", SampledJob(300, 200'000), lines)
          .value();
  EXPECT_EQ(report.verdict(), "pass");
  EXPECT_GT(report.asked_size(), 100);
  for (const v1::Comparison& each : report.asked()) {
    EXPECT_EQ(each.change().low(), 0) << each.metric();
    EXPECT_EQ(each.change().high(), 0) << each.metric();
  }
}

// Returns a figure whose groups each add their own noise to `truth`.
Figure NoisyFigure(int number, double truth, const std::vector<double>& noise) {
  Replicates replicates = {.value = truth,
                           .holders = kGroups,
                           .players = kGroups,
                           .groups = kGroups,
                           .filled_groups = kGroups};
  double mean = 0;
  for (const double each : noise) mean += each / kGroups;
  replicates.value += mean;
  for (int group = 0; group < kGroups; ++group)
    replicates.shifts[group] = (mean - noise[group]) / (kGroups - 1);
  Figure figure = {.estimate = replicates.ToEstimate(kDifference),
                   .replicates = replicates};
  figure.of.set_id(absl::StrCat(number));
  return figure;
}

TEST(CompareWorst, ItsIntervalsHoldAmongManyEquallyBadEntries) {
  constexpr int kLadders = 100;
  int covered = 0;
  int changes_covered = 0;
  random::Random random(1);
  for (int ladder = 0; ladder < kLadders; ++ladder) {
    ArmFigures figures;
    for (int entry = 0; entry < 20; ++entry) {
      const double sign = entry % 2 == 0 ? 1 : -1;
      std::vector<double> noise(kGroups);
      for (double& each : noise) each = random.Between(-200, 200) / 1000.0;
      figures.before.push_back(NoisyFigure(entry, sign * 0.05, noise));
      for (double& each : noise) each += random.Between(-50, 50) / 1000.0;
      figures.after.push_back(NoisyFigure(entry, sign * 0.08, noise));
    }
    const v1::Comparison worst =
        CompareWorst({.metric = "par_distance"}, figures)
            .value_or(v1::Comparison());
    covered +=
        worst.after().low() <= 0.08 && 0.08 <= worst.after().high() ? 1 : 0;
    changes_covered +=
        worst.change().low() <= 0.03 && 0.03 <= worst.change().high() ? 1 : 0;
    EXPECT_LT(worst.change().high(), 0.06);
  }
  EXPECT_GE(covered, 93);
  EXPECT_GE(changes_covered, 93);
}

// On each day the run earns that day's number in gold, and tries one boss.
run::RunRecord RunOfDays(int days, int last_boss_beaten) {
  run::RunRecord record;
  for (int day = 1; day <= days; ++day) {
    record.days.push_back({.gold_in = day, .level = 2 * day, .pvp_score = 1});
    record.monster_fights.push_back({day, v1::MONSTER_TIER_GOLD, /*boss=*/true,
                                     /*trial=*/true, day <= last_boss_beaten});
    record.monster_fights.push_back({day, v1::MONSTER_TIER_GOLD, /*boss=*/false,
                                     /*trial=*/true, day == 3});
    record.monster_fights.push_back({day, v1::MONSTER_TIER_GOLD, /*boss=*/false,
                                     /*trial=*/false, /*won=*/true});
  }
  return record;
}

TEST(RunSeries, CountsOnlyTheDaysOfItsRange) {
  // Of the runs, half end on day 2. The others reach day 4 before the change,
  // and day 6 after it.
  for (const auto& [metric, expected] :
       std::map<std::string, Bounds>{{"run_days", {1, 1.5}},
                                     {"last_day_rate", {0, 0.5}},
                                     {"level", {8, 10}},
                                     {"gold_per_day", {3.5, 4}},
                                     {"score", {0.5, 0.5}},
                                     {"pve_win_rate", {1, 1}},
                                     {"tier_win_rate", {0.5, 1.0 / 3}},
                                     {"boss_win_rate", {0, 2.0 / 3}}}) {
    RunSeries series = {metric, {3, 5}, v1::MONSTER_TIER_GOLD};
    for (int run = 0; run < 40; ++run) {
      series.Add(0, RunOfDays(run % 2 == 0 ? 2 : 4, 2), 30);
      series.Add(1, RunOfDays(run % 2 == 0 ? 2 : 6, 4), 30);
    }
    const v1::Comparison found =
        series.Compare(/*arms_differ=*/true).value_or(v1::Comparison());
    const auto [before, after] = expected;
    EXPECT_NEAR(found.before().value(), before, 1e-5) << metric;
    EXPECT_NEAR(found.after().value(), after, 1e-5) << metric;
    EXPECT_NEAR(found.change().value(),
                (after - before) / (MetricNamed(metric).is_share ? 1 : before),
                1e-5)
        << metric;
  }
}

TEST(MonsterFigures, PoolTheBattlesOfTheirDays) {
  v1::RunsReport report;
  for (const int day : {0, 5, 10, 15}) {
    v1::PveStats& stats = *report.add_pve();
    stats.set_day(day);
    stats.set_boss(true);
    stats.set_tried(10 * day);
    stats.set_tried_win_rate(day == 10 ? 1 : 0);
  }
  const Figures figures = MonsterFigures(report, {"boss_win_rate", {6, 30}});
  ASSERT_EQ(figures.size(), 1);
  EXPECT_EQ(figures[0].estimate.value(), 0.4);
  EXPECT_TRUE(MonsterFigures(report, {"tier_win_rate"}).empty());
}

}  // namespace
}  // namespace lanesim::meta
