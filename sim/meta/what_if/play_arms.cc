#include "sim/meta/what_if/play_arms.h"

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/base/status_macros.h"
#include "sim/meta/matchup_list.h"
#include "sim/meta/play_schedule.h"
#include "sim/meta/what_if/asked_figures.h"
#include "sim/meta/what_if/game_difference.h"
#include "sim/meta/what_if/lane_use.h"

namespace lanesim::meta {
namespace {

// A meeting that stands for both decks must be kept until both rows are
// complete. An arm with more battles than this would take too much memory.
constexpr int64_t kMaxSharedBattles = 10'000'000;

// Returns the rows of those members, with only their own meetings.
absl::StatusOr<std::vector<ComparedRow>> PlayRows(
    const Schedule& schedule, const std::vector<int>& members,
    const Arm& before, const Arm& after, const GameDifference& difference) {
  std::vector<ComparedRow> rows;
  std::vector<Pairing> pairings;
  for (const int member : members) {
    ComparedRow& row = rows.emplace_back(ComparedRow{
        member,
        before.population.Opponents(member, schedule.OpponentsOf(member))});
    row.own_meetings = row.opponents.size();
    for (const int opponent : row.opponents)
      pairings.emplace_back(member, opponent);
  }
  const MatchupList list = ListPairings(before.population, pairings);
  std::array<std::vector<BattleSummary>, 2> battles;
  ASSIGN_OR_RETURN(battles[0], before.runner.PlayBattles(list));
  ASSIGN_OR_RETURN(
      battles[1], difference.PlayAgain(ListPairings(after.population, pairings),
                                       list, battles[0]));
  for (size_t arm = 0; arm < battles.size(); ++arm) {
    std::span<const BattleSummary> left = battles[arm];
    for (ComparedRow& row : rows) {
      row.results[arm] = InPairs(left.first(2 * row.own_meetings));
      left = left.subspan(2 * row.own_meetings);
    }
  }
  return rows;
}

// Returns the member's row, joined by the meetings in which it was side B.
// `rows` is indexed by member.
ComparedRow WithMeetingsAsSideB(const Population& population,
                                const std::vector<ComparedRow>& rows,
                                int member) {
  ComparedRow row = rows[member];
  const int others = population.MaxOpponents(member);
  for (int behind = 0; behind < others; ++behind) {
    const ComparedRow& other =
        rows[population.Opponent(member, others - 1 - behind)];
    if (std::cmp_greater_equal(behind, other.own_meetings)) break;
    row.opponents.push_back(other.member);
    for (size_t arm = 0; arm < row.results.size(); ++arm) {
      const auto& [first, second] = other.results[arm][behind].battles;
      // The battles change places too, so that side A leads the first.
      row.results[arm].push_back({{second.Mirrored(), first.Mirrored()}});
    }
  }
  return row;
}

}  // namespace

absl::StatusOr<ExperimentPlan> PlanExperiment(
    const Population& population, const v1::Catalog& changed,
    std::span<const Criterion> criteria) {
  const bool measures_lanes =
      MeasuresLaneUse(population.catalog().proto(), changed, criteria);
  const int64_t of_arm = population.job().budget() / 2 -
                         (measures_lanes ? BudgetOfLaneUse(population) : 0);
  const int64_t budget = of_arm - BudgetOfAskedFigures(criteria, of_arm);
  ASSIGN_OR_RETURN(Schedule shared,
                   Schedule::Create(population, budget,
                                    {.focus = Schedule::Focus::kSharedBase}));
  if (shared.base_battles() <= kMaxSharedBattles)
    return ExperimentPlan{std::move(shared), measures_lanes};
  ASSIGN_OR_RETURN(
      Schedule plain,
      Schedule::Create(population, budget, {.focus = Schedule::Focus::kBase}));
  return ExperimentPlan{std::move(plain), measures_lanes};
}

absl::StatusOr<int64_t> PlayArms(
    const Schedule& schedule, const Arm& before, const Arm& after,
    absl::FunctionRef<void(const ComparedRow&)> count) {
  std::atomic<int64_t> known = 0;
  BatchRunner changed = after.runner;
  changed.on_known = [&](int64_t battles) {
    known += battles;
    if (after.runner.on_known) after.runner.on_known(battles);
  };
  const GameDifference difference(before.runner, changed);
  const Population& population = before.population;
  std::vector<ComparedRow> kept(population.size());
  std::mutex mutex;
  const auto play_chunk = [&](int chunk) -> absl::Status {
    ASSIGN_OR_RETURN(auto rows, PlayRows(schedule, schedule.chunks()[chunk],
                                         before, after, difference));
    const std::scoped_lock lock(mutex);
    for (ComparedRow& row : rows) {
      if (schedule.shares_meetings()) {
        kept[row.member] = std::move(row);
      } else {
        count(row);
      }
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(before.runner.ForEach(schedule.chunks().size(), play_chunk));
  if (schedule.shares_meetings()) {
    for (const int member : population.active_members())
      count(WithMeetingsAsSideB(population, kept, member));
  }
  return known.load();
}

}  // namespace lanesim::meta
