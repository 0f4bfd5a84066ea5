#include "sim/meta/balance/solver.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/digest.h"
#include "sim/catalog/resolve.h"
#include "sim/engine/setting.h"
#include "sim/meta/balance/goal_results.h"
#include "sim/meta/balance/observer.h"
#include "sim/meta/balance/obstacles.h"
#include "sim/meta/balance/patcher.h"
#include "sim/meta/balance/search.h"
#include "sim/meta/refits.h"

namespace lanesim::meta {
namespace {

void AddEdits(const Patcher& patcher, const LeverSteps& patch,
              const v1::BalanceRound& round, v1::BalanceReport& report) {
  for (v1::BalanceEdit& edit : patcher.Describe(patch)) {
    *edit.mutable_purposes() = round.patch(report.edits_size()).purposes();
    *report.add_edits() = std::move(edit);
  }
  report.set_edit_count(patcher.CountEdits(patch));
}

v1::Stamp StampOf(const Look& look, const BalanceJob& job, bool of_runs) {
  v1::Stamp stamp = look.population->Stamp();
  stamp.set_seed(job.study.seed());
  NoteRefits(job.refits, stamp);
  if (of_runs)
    stamp.set_economy_version(look.population->catalog().economy_version());
  return stamp;
}

}  // namespace

v1::BalanceProgress StartOfSearch(const BalanceJob& job) {
  std::vector<std::string> parts = job.goals.restrictions;
  for (const Criterion& goal : job.goals.criteria) parts.push_back(goal.text);
  for (const std::string& bytes :
       {job.catalog->proto().SerializeAsString(), job.study.SerializeAsString(),
        job.runs.SerializeAsString(), absl::StrCat(job.most_rounds)})
    parts.push_back(text::Digest(bytes));
  v1::BalanceProgress progress;
  progress.set_format_version(kBalanceFormat);
  progress.set_inputs_digest(text::Digest(absl::StrJoin(parts, "\n")));
  return progress;
}

absl::StatusOr<BalanceResult> Balance(const BalanceJob& job,
                                      const BalanceHooks& hooks,
                                      v1::BalanceProgress progress) {
  ASSIGN_OR_RETURN(const auto observer, Observer::Create(job, hooks));
  ASSIGN_OR_RETURN(const auto rules,
                   catalog::ResolveRules(*job.catalog, job.study.rules()));
  std::vector<v1::GoalObstacle> obstacles = FindLogicalObstacles(
      job.goals.criteria,
      engine::Setting(job.catalog->content(), rules).time_limit_ms());
  const Patcher patcher(job.catalog, job.goals.bounds, observer->plays_runs());
  RETURN_IF_ERROR(
      SearchForPatch({job, hooks, patcher, *observer, obstacles}, progress));
  const int best_round = BestRound(progress, job.goals.most_edits);
  const v1::BalanceRound& best = progress.rounds(best_round);
  ASSIGN_OR_RETURN(const LeverSteps patch, patcher.Restore(best.patch()));
  if (std::ssize(patch) != best.patch_size())
    return absl::DataLossError("the saved search lists an edit twice");
  BalanceResult result;
  ASSIGN_OR_RETURN(result.patched, patcher.Apply(patch));

  if (hooks.on_stage) hooks.on_stage("the verdict");
  ASSIGN_OR_RETURN(const Look before, observer->LookForVerdict(job.catalog));
  Look changed;
  if (!patch.empty()) {
    ASSIGN_OR_RETURN(changed, observer->LookForVerdict(result.patched));
  }
  const Look& after = patch.empty() ? before : changed;

  v1::BalanceReport& report = result.report;
  report.set_format_version(kBalanceFormat);
  *report.mutable_before() = StampOf(before, job, observer->plays_runs());
  *report.mutable_after() = StampOf(after, job, observer->plays_runs());
  *report.mutable_ladder() = after.population->Summary();
  AddEdits(patcher, patch, best, report);
  obstacles.insert(obstacles.end(), progress.obstacles().begin(),
                   progress.obstacles().end());
  AddGoalResults(job.goals.criteria, *observer, before.readings, after.readings,
                 obstacles, report);
  *report.mutable_rounds() = progress.rounds();
  report.set_best_round(best_round);
  report.set_battles(observer->battles());
  report.set_runs(observer->runs());
  return result;
}

}  // namespace lanesim::meta
