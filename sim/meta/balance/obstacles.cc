#include "sim/meta/balance/obstacles.h"

#include "sim/meta/balance/terms.h"
#include "sim/meta/stats/estimate.h"
#include "sim/meta/what_if/metrics.h"

namespace lanesim::meta {
namespace {

// Returns the values that the goal's figure can take in any game.
Bounds RangeOfGoal(const Criterion& goal, int time_limit_ms) {
  if (!MetricNamed(goal.metric).is_share) {
    return goal.of_change ? Bounds{-1, kUnbounded.high}
                          : Bounds{0, static_cast<double>(time_limit_ms)};
  }
  if (goal.of_change || goal.metric == "value_over_par") return kDifference;
  // One archetype's loss is another's win.
  return goal.metric == "best_archetype_score" ? Bounds{0.5, 1} : kShare;
}

// Returns whether `floor` asks a figure to be higher than `ceiling` lets it be.
bool Contradicts(const Criterion& floor, const Criterion& ceiling) {
  const Metric& metric = MetricNamed(floor.metric);
  // Two goals about any entry may be met by different entries.
  const bool is_one_figure =
      !metric.of_entries || metric.worst_of != nullptr ||
      (!floor.of.empty() && floor.metric != "firing_rate");
  return WantsAbove(floor) && !WantsAbove(ceiling) &&
         floor.metric == ceiling.metric && floor.of == ceiling.of &&
         floor.days == ceiling.days && floor.of_change == ceiling.of_change &&
         (is_one_figure || IsAboutEvery(floor) || IsAboutEvery(ceiling)) &&
         (floor.stops && ceiling.stops ? floor.threshold > ceiling.threshold
                                       : floor.threshold >= ceiling.threshold);
}

}  // namespace

std::vector<v1::GoalObstacle> FindLogicalObstacles(
    std::span<const Criterion> goals, int time_limit_ms) {
  std::vector<v1::GoalObstacle> obstacles;
  for (int index = 0; index < std::ssize(goals); ++index) {
    const Criterion& goal = goals[index];
    v1::GoalObstacle obstacle;
    obstacle.set_goal(index);
    for (int other = 0; other < std::ssize(goals); ++other) {
      if (Contradicts(goal, goals[other]) || Contradicts(goals[other], goal))
        obstacle.add_against(other);
    }
    const Bounds range = RangeOfGoal(goal, time_limit_ms);
    // A `stop` criterion allows the threshold itself.
    const double past = WantsAbove(goal) ? goal.threshold - range.high
                                         : range.low - goal.threshold;
    if (past > 0 || (past == 0 && !goal.stops)) {
      obstacle.set_kind("range");
      obstacle.clear_against();
    } else if (obstacle.against_size() > 0) {
      obstacle.set_kind("contradiction");
    }
    if (!obstacle.kind().empty()) obstacles.push_back(obstacle);
  }
  return obstacles;
}

}  // namespace lanesim::meta
