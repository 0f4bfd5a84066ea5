#include "sim/meta/balance/search.h"

#include <algorithm>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/base/status_macros.h"

namespace lanesim::meta {
namespace {

// The search has stalled if so many rounds in a row have come no nearer by a
// tenth. The first is for all the goals, and the second for one that comes
// first.
constexpr size_t kMostIdleRounds = 4;
constexpr size_t kMostIdleRoundsOfFocus = 2;

// Once a patch meets the goals, this many more rounds may go to a smaller one.
constexpr int kMostRoundsToShrink = 2;

// This many goals are put first, each for up to that many rounds.
constexpr int kMostFocuses = 4;
constexpr size_t kMostRoundsOfFocus = 6;

bool HasStalled(std::span<const double> shortfalls, size_t idle) {
  return shortfalls.size() > idle &&
         std::ranges::min(shortfalls.last(idle)) >
             0.9 * std::ranges::min(shortfalls.first(shortfalls.size() - idle));
}

absl::Status CheckProgress(const v1::BalanceProgress& progress, int goals) {
  const auto is_goal = [goals](int goal) { return goal >= 0 && goal < goals; };
  const bool fits =
      is_goal(progress.focus()) &&
      (!progress.rounds().empty() ||
       (!progress.search_over() && !progress.has_focus())) &&
      std::ranges::all_of(progress.rounds(),
                          [&](const v1::BalanceRound& round) {
                            return round.shortfalls_size() == goals &&
                                   std::ranges::all_of(round.missed_goals(),
                                                       is_goal);
                          }) &&
      std::ranges::all_of(
          progress.obstacles(), [&](const v1::GoalObstacle& obstacle) {
            return std::ranges::all_of(obstacle.against(), is_goal);
          });
  return fits ? absl::OkStatus()
              : absl::DataLossError("the saved search does not fit its goals");
}

class PatchSearch {
 public:
  PatchSearch(const SearchContext& context, v1::BalanceProgress& progress)
      : context_(context), progress_(progress) {}

  absl::Status PlayNextRound() {
    ASSIGN_OR_RETURN(const LeverSteps patch,
                     context_.patcher.Restore(progress_.next()));
    ASSIGN_OR_RETURN(
        RoundResult result,
        PlayRound(context_, progress_.rounds_size(), patch,
                  progress_.has_focus() ? std::optional(progress_.focus())
                                        : std::nullopt));
    *progress_.add_rounds() = std::move(result.record);
    *progress_.mutable_next() = context_.patcher.Save(result.next);
    const bool is_stuck = result.next == patch;
    if (progress_.has_focus()) {
      AfterFocusedRound(is_stuck);
    } else if (result.left_alone) {
      progress_.set_search_over(true);
    } else {
      AfterPlainRound(is_stuck, context_.patcher.CountEdits(result.next));
    }
    return absl::OkStatus();
  }

 private:
  int most_edits() const { return context_.job.goals.most_edits; }
  const v1::BalanceRound& Best() const {
    return progress_.rounds(BestRound(progress_, most_edits()));
  }

  void AfterPlainRound(bool is_stuck, int next_edits) {
    const int rounds = progress_.rounds_size();
    const bool is_last = rounds >= context_.job.most_rounds;
    std::vector<double> shortfalls(rounds);
    std::ranges::transform(progress_.rounds(), shortfalls.begin(),
                           &v1::BalanceRound::shortfall);
    if (Best().shortfall() == 0) {
      progress_.set_search_over(is_last || next_edits >= Best().edit_count() ||
                                rounds > BestRound(progress_, most_edits()) +
                                             kMostRoundsToShrink);
    } else if (is_stuck || HasStalled(shortfalls, kMostIdleRounds)) {
      TurnToNextGoal();
    } else {
      progress_.set_search_over(is_last);
    }
  }

  // Puts the next missed goal first, from the best patch, or ends the search.
  void TurnToNextGoal() {
    const auto& missed = Best().missed_goals();
    const auto goal = std::ranges::find_if(missed, [this](int each) {
      return std::ranges::count(progress_.obstacles(), each,
                                &v1::GoalObstacle::goal) == 0;
    });
    if (goal == missed.end() || progress_.obstacles_size() == kMostFocuses) {
      progress_.clear_focus();
      progress_.set_search_over(true);
      return;
    }
    progress_.set_focus(*goal);
    *progress_.mutable_next() = Best().patch();
  }

  void AfterFocusedRound(bool is_stuck) {
    const int goal = progress_.focus();
    std::vector<double> shortfalls;
    for (const v1::BalanceRound& round : progress_.rounds()) {
      if (round.has_focus() && round.focus() == goal)
        shortfalls.push_back(round.shortfalls(goal));
    }
    const v1::BalanceRound& last = *progress_.rounds().rbegin();
    v1::GoalObstacle obstacle;
    obstacle.set_goal(goal);
    if (std::ranges::count(last.missed_goals(), goal) == 0) {
      NameThePrice(last, obstacle);
    } else if (is_stuck || HasStalled(shortfalls, kMostIdleRoundsOfFocus)) {
      obstacle.set_kind("reach");
    } else if (shortfalls.size() >= kMostRoundsOfFocus) {
      obstacle.set_kind("rounds");
    } else {
      return;
    }
    *progress_.add_obstacles() = std::move(obstacle);
    TurnToNextGoal();
  }

  // Says what it cost that the round has met the obstacle's goal.
  void NameThePrice(const v1::BalanceRound& round,
                    v1::GoalObstacle& obstacle) const {
    for (const int other : round.missed_goals()) {
      if (round.shortfalls(other) > Best().shortfalls(other))
        obstacle.add_against(other);
    }
    if (obstacle.against_size() > 0) {
      obstacle.set_kind("conflict");
    } else {
      obstacle.set_kind(round.edit_count() > most_edits() ? "edits" : "rounds");
    }
  }

  const SearchContext& context_;
  v1::BalanceProgress& progress_;
};

}  // namespace

absl::Status SearchForPatch(SearchContext context,
                            v1::BalanceProgress& progress) {
  RETURN_IF_ERROR(CheckProgress(
      progress, static_cast<int>(context.job.goals.criteria.size())));
  if (!progress.search_over()) {
    ASSIGN_OR_RETURN(context.baseline, context.observer.ReadBaseline());
  }
  if (progress.rounds_size() > 0) {
    const v1::BalanceRound& last = *progress.rounds().rbegin();
    context.observer.SetCounts(last.battles(), last.runs());
  }
  PatchSearch search(context, progress);
  while (!progress.search_over()) {
    RETURN_IF_ERROR(search.PlayNextRound());
    if (context.hooks.on_round)
      RETURN_IF_ERROR(context.hooks.on_round(progress));
  }
  return absl::OkStatus();
}

int BestRound(const v1::BalanceProgress& progress, int most_edits) {
  const auto best = std::ranges::min_element(
      progress.rounds(), {}, [most_edits](const auto& round) {
        return std::tuple(round.edit_count() > most_edits, round.shortfall(),
                          round.edit_count());
      });
  return static_cast<int>(best - progress.rounds().begin());
}

}  // namespace lanesim::meta
