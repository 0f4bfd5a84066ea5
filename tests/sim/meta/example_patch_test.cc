// Holds examples/balance/patch.txtpb to the figures that the manual claims, on
// bots' ghosts of other seeds than the solver used. Then it breaks that game,
// and has the solver mend it.

#include <set>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "sim/batch/executor.h"
#include "sim/catalog/builtin.h"
#include "sim/catalog/load.h"
#include "sim/meta/balance/goal_results.h"
#include "sim/meta/balance/observer.h"
#include "sim/meta/balance/solver.h"

namespace lanesim::meta {
namespace {

constexpr char kExamplePatch[] = "examples/balance/patch.txtpb";

BalanceJob JobOnGhosts(const std::shared_ptr<const catalog::Catalog>& catalog,
                       const std::string& goals, int runs, int64_t budget) {
  BalanceJob job = {.catalog = catalog,
                    .goals = ReadGoals(goals, "G", catalog->proto()).value(),
                    .most_rounds = 8};
  job.study.set_seed(2027);
  job.study.set_budget(budget);
  job.runs.set_count(runs);
  return job;
}

BalanceHooks LocalHooks(const BalanceJob& job) {
  const std::shared_ptr<batch::Executor> executor = batch::MakeTbbExecutor(2);
  return {BatchRunner::Local(job.catalog, {}, executor), LocalRuns(executor)};
}

TEST(ExamplePatch, BalancesTheBuiltInGame) {
  const BalanceJob job = JobOnGhosts(catalog::BuiltIn(), R"(
      pass if par_distance < 6%
      pass if best_archetype_score < 62%
      pass if median_time on days 16-20 > 8s
      pass if median_time from day 21 > 8s
      pass if draw_rate < 3%
      pass if boss_win_rate_change on day 10 within 15%
      pass if boss_win_rate_change on day 20 within 15%
      pass if boss_win_rate_change on day 30 within 15%)",
                                     2400, 1'500'000);
  const BalanceHooks hooks = LocalHooks(job);
  const auto observer = Observer::Create(job, hooks).value();
  const Look patched =
      observer->LookForVerdict(catalog::Load(kExamplePatch, {}).value())
          .value();
  v1::BalanceReport report;
  AddGoalResults(job.goals.criteria, *observer,
                 observer->ReadBaseline().value(), patched.readings, {},
                 report);
  ASSERT_EQ(report.goals_size(), 11);
  for (const v1::GoalResult& goal : report.goals())
    EXPECT_EQ(goal.status(), "met") << goal.DebugString();
}

TEST(ExamplePatch, TheSolverMendsThreeEntriesThatWereMadeTooStrong) {
  const auto broken =
      catalog::Load(
          kExamplePatch,
          {"units.army_in_black.attack*=25",
           "equipment.thorn_mail.abilities.stats.passive.thorns_pct*=6",
           "perks.sniping.abilities.skill.effects.0.amount*=30"})
          .value();
  const BalanceJob job =
      JobOnGhosts(broken, "pass if par_distance < 6%", 900, 750'000);
  const v1::BalanceReport report =
      Balance(job, LocalHooks(job), StartOfSearch(job)).value().report;
  std::set<std::string> changed;
  for (const v1::BalanceEdit& edit : report.edits())
    changed.insert(edit.entry().id());
  EXPECT_THAT(changed, testing::IsSupersetOf(
                           {"army_in_black", "thorn_mail", "sniping"}));
  EXPECT_LE(changed.size(), 4) << testing::PrintToString(changed);
  EXPECT_NE(report.goals(0).status(), "not_met");
}

}  // namespace
}  // namespace lanesim::meta
