// Tests the parts of the solver that play no battle.

#include "sim/meta/balance/goals.h"

#include <algorithm>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/key.h"
#include "sim/catalog/load.h"
#include "sim/meta/balance/obstacles.h"
#include "sim/meta/balance/patcher.h"
#include "sim/meta/balance/response_model.h"
#include "sim/meta/balance/terms.h"

namespace lanesim::meta {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pair;

Goals GoalsOf(const std::string& lines) {
  return ReadGoals(lines + "\npass if draw_rate < 100%", "G",
                   catalog::BuiltIn()->proto())
      .value();
}

NumberRange RangeUnder(const std::string& lines, const std::string& key) {
  const v1::Catalog& proto = catalog::BuiltIn()->proto();
  const catalog::Path path =
      catalog::ParseKey(proto, key, catalog::KeyTarget::kNumber).value();
  return GoalsOf(lines).bounds.RangeOf(path, catalog::NumberAt(proto, path));
}

TEST(Goals, LockEntriesByKeyOrNameWithWhatTheyBring) {
  for (const char* line :
       {"lock units.scarecrow", "LOCK scarecrow", "lock units", "lock units.s*",
        "lock 지혜를 갈망하는 허수아비"}) {
    EXPECT_EQ(RangeUnder(line, "units.scarecrow.hp"), NumberRange(200, 200))
        << line;
    EXPECT_EQ(RangeUnder(line, "statuses.sapped.duration_ms"),
              NumberRange(3000, 3000))
        << line;
    EXPECT_EQ(RangeUnder(line, "statuses.poison.duration_ms"), NumberRange())
        << line;
  }
  EXPECT_EQ(RangeUnder("lock units.*.hp", "units.boss.hp"),
            NumberRange(300, 300));
  EXPECT_EQ(RangeUnder("lock units.*.hp", "units.boss.attack"), NumberRange());
}

TEST(Goals, BoundsNarrowEachOther) {
  const std::string lines =
      "keep units between 50% and 110%\nkeep units.boss.hp between 200 and 900";
  EXPECT_EQ(RangeUnder(lines, "units.boss.hp"), NumberRange(200, 330));
  EXPECT_EQ(RangeUnder(lines, "units.boss.attack"), NumberRange(50, 110));
  EXPECT_EQ(
      RangeUnder("keep watch_rare between 50% and 200%",
                 "equipment.watch_rare.abilities.stats.passive.interval_ms"),
      NumberRange(-200, -50));
}

TEST(Goals, ChangeOnlyLocksAllElse) {
  const std::string lines = "change only perks\nchange only units.boss.hp";
  EXPECT_EQ(RangeUnder(lines, "units.boss.hp"), NumberRange());
  EXPECT_EQ(RangeUnder(lines, "perks.aegis.growth_pct"), NumberRange());
  EXPECT_EQ(RangeUnder(lines, "units.boss.attack"), NumberRange(100, 100));
}

TEST(Goals, ExplainEachMistake) {
  const std::string cases[][2] = {
      {"lokc units", "a line starts with `pass if`"},
      {"lock", "name an entry"},
      {"lock scarcrow", "did you mean"},
      {"lock units.boss.hpp", R"(did you mean "hp"?)"},
      {"keep units.boss.hp under 5", "a bound reads"},
      {"keep units.boss.hp between 50% and 400",
       "two numbers or two percentages"},
      {"keep units.boss.hp between 400 and 200", "the lower first"},
      {"keep units.boss.hp between 10% and 20%", "must include 100%"},
      {"keep units.boss.hp between 1 and 2", "units.boss.hp is 300 today"},
      {"keep units.boss between 1 and 2", "is not one number"},
      {"at most 0 edits", "from 1 to 200"},
      {"pass if score of nobody < 50%", "nobody"},
  };
  for (const auto& [line, error] : cases) {
    const std::string message(ReadGoals("pass if draw_rate < 1%\n" + line, "G",
                                        catalog::BuiltIn()->proto())
                                  .status()
                                  .message());
    EXPECT_TRUE(message.starts_with("G:2: ")) << message;
    EXPECT_THAT(message, HasSubstr(error));
  }
}

// Holds a patcher together with the goals that it refers to.
struct TestPatcher {
  explicit TestPatcher(const std::string& lines = "") : goals(GoalsOf(lines)) {}

  // Returns the number of levers if none has the key.
  int Find(const std::string& key) const {
    return static_cast<int>(
        std::ranges::find(patcher.levers(), key, &Lever::key) -
        patcher.levers().begin());
  }
  bool Has(const std::string& key) const {
    return Find(key) < std::ssize(patcher.levers());
  }
  LeverSteps::value_type At(const std::string& key, double value) const {
    const std::vector<double>& steps = patcher.levers().at(Find(key)).steps;
    return {Find(key), std::ranges::find(steps, value) - steps.begin()};
  }

  Goals goals;
  Patcher patcher{catalog::BuiltIn(), goals.bounds, /*for_runs=*/true};
};

TEST(Patcher, EveryLeverStartsAtTodaysGame) {
  const TestPatcher all;
  for (const Lever& lever : all.patcher.levers()) {
    ASSERT_LT(lever.today, std::ssize(lever.steps)) << lever.key;
    EXPECT_THAT(lever.Settings(lever.today), IsEmpty());
    EXPECT_EQ(lever.Doublings(lever.today), 0) << lever.key;
  }
  EXPECT_TRUE(all.Has("economy.monster.surge_pct"));
  EXPECT_FALSE(all.Has("economy.lives"));
  EXPECT_FALSE(TestPatcher("lock units.boss").Has("units.boss.hp"));
}

TEST(Patcher, TurnsAreaIntoSplashInTwoEdits) {
  const TestPatcher all;
  const LeverSteps patch = {
      all.At("units.silent_orchestra.abilities.area.passive.splash_pct", 30)};
  EXPECT_EQ(all.patcher.CountEdits(patch), 2);
  EXPECT_THAT(
      all.patcher.Describe(patch)[0].settings(),
      ElementsAre(
          "units.silent_orchestra.abilities.area.passive.area=0",
          "units.silent_orchestra.abilities.area.passive.splash_pct=30"));
}

TEST(Patcher, AWideEditKeepsLocksAndBoundsAndItsSettingsSaySo) {
  const TestPatcher bounded(
      "lock units.boss\nkeep units.soldier.hp between 50 and 250");
  const LeverSteps patch = {bounded.At("units.one_sin.hp", 400),
                            bounded.At("all.hp", 4)};
  const auto patched = bounded.patcher.Apply(patch).value();
  const auto hp_of = [&](const char* id) {
    return std::ranges::find(patched->proto().units(), id, &v1::Unit::id)->hp();
  };
  EXPECT_EQ(hp_of("boss"), 300);
  EXPECT_EQ(hp_of("soldier"), 250);
  EXPECT_EQ(hp_of("one_sin"), 1600);

  std::vector<std::string> settings;
  for (const v1::BalanceEdit& edit : bounded.patcher.Describe(patch))
    settings.insert(settings.end(), edit.settings().begin(),
                    edit.settings().end());
  EXPECT_EQ(catalog::Load("", settings).value()->proto().DebugString(),
            patched->proto().DebugString());
  EXPECT_EQ(bounded.patcher.Restore(bounded.patcher.Save(patch)).value(),
            patch);
}

TEST(Patcher, RefusesASavedValueThatIsNoStep) {
  PatchValues values;
  values.Add()->set_key("units.boss.hp");
  values[0].set_value(301);
  EXPECT_TRUE(absl::IsDataLoss(TestPatcher().patcher.Restore(values).status()));
}

Figure FigureOfUnit(const std::string& id, double value) {
  Figure figure = {.estimate =
                       EstimateWithInterval(value, 0.005, 60, kDifference)};
  figure.of.set_kind("unit");
  figure.of.set_id(id);
  return figure;
}

TEST(Terms, TheWorstDistanceFromParCountsBothSigns) {
  const Figures figures = {FigureOfUnit("a", 0.04), FigureOfUnit("b", -0.07)};
  const auto terms =
      TermsOf(GoalsOf("pass if par_distance < 6%").criteria[0], figures, {});
  ASSERT_EQ(terms.size(), 4);
  EXPECT_EQ(terms[0].figure.of.id(), "b");
  EXPECT_EQ(std::ranges::count_if(terms, &Term::Kept), 3);
}

TEST(Terms, PassIfNeedsOneEntryAndStopIfForbidsAny) {
  const Figures figures = {FigureOfUnit("a", 0.4), FigureOfUnit("b", 0.6)};
  const auto any =
      TermsOf(GoalsOf("pass if score < 50%").criteria[0], figures, {});
  ASSERT_EQ(any.size(), 1);
  EXPECT_TRUE(any[0].Kept());
  const auto every =
      TermsOf(GoalsOf("stop if score > 50%").criteria[0], figures, {});
  ASSERT_EQ(every.size(), 2);
  EXPECT_TRUE(every[0].SurelyMissed());
}

TEST(Terms, AChangeOfATimeIsRelative) {
  const Figures today = {
      {.estimate = EstimateWithInterval(4000, 10, 60, kUnbounded)}};
  const auto terms = TermsOf(
      GoalsOf("pass if median_time_change > 50%").criteria[0], today, today);
  ASSERT_EQ(terms.size(), 1);
  EXPECT_EQ(terms[0].limit, 6000);
}

TEST(Terms, TheEffectScaleConvertsBack) {
  for (const char* metric :
       {"median_time", "draw_rate", "boss_win_rate", "score"})
    EXPECT_NEAR(FromEffectScale(metric, ToEffectScale(metric, 0.3)), 0.3, 1e-9)
        << metric;
}

std::vector<std::pair<int, std::string>> LogicalObstaclesOf(
    const std::string& lines) {
  std::vector<std::pair<int, std::string>> kinds;
  for (const auto& obstacle :
       FindLogicalObstacles(GoalsOf(lines).criteria, 60'000))
    kinds.emplace_back(obstacle.goal(), obstacle.kind());
  return kinds;
}

TEST(Obstacles, SomeGoalsNeedNoBattleToBeImpossible) {
  EXPECT_THAT(
      LogicalObstaclesOf(
          "pass if median_time > 61s\npass if best_archetype_score < 45%"),
      ElementsAre(Pair(0, "range"), Pair(1, "range")));
  EXPECT_THAT(
      LogicalObstaclesOf("pass if median_time > 9s\nstop if median_time > 5s"),
      ElementsAre(Pair(0, "contradiction"), Pair(1, "contradiction")));
  EXPECT_THAT(LogicalObstaclesOf("pass if median_time from day 16 > 9s\npass "
                                 "if median_time until day 5 < 5s\n"
                                 "pass if score > 60%\npass if score < "
                                 "40%\nstop if time_out_rate > 0"),
              IsEmpty());
}

// Adds a curve on which each step up from today's worsens the terms that much.
void AddLine(const TestPatcher& test, const std::string& key,
             const std::vector<double>& slopes, ResponseModel& model) {
  const int lever = test.Find(key);
  const int now = test.patcher.StepOf(model.patch, lever);
  const int today = test.patcher.levers()[lever].today;
  for (const int step : {today - 12, today, now, today + 12}) {
    std::vector<double>& point = model.curves[lever][step] = slopes;
    for (double& worsening : point) worsening *= step - now;
  }
}

TEST(FitPatch, TakesOneLeverThatServesTwoTermsOverTwoThatServeOneEach) {
  const TestPatcher all;
  ResponseModel model = {
      .overshoots = {3, 3}, .aims = {-1, -1}, .weights = {1, 1}};
  AddLine(all, "units.boss.hp", {1, 0}, model);
  AddLine(all, "units.soldier.hp", {0, 1}, model);
  AddLine(all, "units.apostle.hp", {1, 1}, model);
  const LeverSteps patch = FitPatch(model, all.patcher, 30);
  EXPECT_THAT(patch, ElementsAre(testing::Key(all.Find("units.apostle.hp"))));
  EXPECT_THAT(model.Predict(all.patcher, patch), ElementsAre(-1, -1));
}

TEST(FitPatch, MakesUpForAnEditsHarmWithinTheLimitOnEdits) {
  const TestPatcher all;
  ResponseModel model = {
      .overshoots = {8, -1}, .aims = {-1, -1}, .weights = {1, 1}};
  AddLine(all, "all.hp", {-1, 0.8}, model);
  AddLine(all, "economy.monster.surge_pct", {0, 1}, model);
  EXPECT_THAT(model.Predict(all.patcher, FitPatch(model, all.patcher, 2)),
              testing::Each(testing::Lt(0)));
  EXPECT_EQ(FitPatch(model, all.patcher, 1).size(), 1);
}

TEST(FitPatch, DropsAnEditThatNoGoalNeeds) {
  const TestPatcher all;
  ResponseModel model = {
      .patch = {all.At("units.boss.hp", 200), all.At("units.soldier.hp", 70)},
      .overshoots = {-9, -1},
      .aims = {-1, -1},
      .weights = {1, 1}};
  AddLine(all, "units.boss.hp", {1, 0}, model);
  AddLine(all, "units.soldier.hp", {0, 1}, model);
  EXPECT_THAT(FitPatch(model, all.patcher, 30),
              ElementsAre(all.At("units.soldier.hp", 70)));
}

}  // namespace
}  // namespace lanesim::meta
