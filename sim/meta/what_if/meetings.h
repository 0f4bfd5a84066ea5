// Has each deck of a ladder meet a few others in one battle, and works out the
// figures that need no more than those results.

#ifndef LANESIM_SIM_META_WHAT_IF_MEETINGS_H_
#define LANESIM_SIM_META_WHAT_IF_MEETINGS_H_

#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/meta/battle_summary.h"
#include "sim/meta/matchup_list.h"
#include "sim/meta/population.h"
#include "sim/meta/what_if/figures.h"

namespace lanesim::meta {

// Returns a job like the population's, but for its catalog, that has only those
// members' decks. Each names its player. Thread-safe.
v1::MetaJob JobOfMembers(const Population& population,
                         std::span<const int> members);

// `population` must outlive the meetings. Immutable, so threads may share them.
class Meetings {
 public:
  using Results = std::span<const BattleSummary>;

  // Each deck meets up to that many `opponents` as side A.
  Meetings(const Population& population, int opponents);

  // Returns whether FiguresOf takes the query.
  static bool Answers(const FigureQuery& query);

  const MatchupList& list() const { return list_; }

  // `results` must be those of list().
  Figures FiguresOf(const FigureQuery& query, Results results) const;

 private:
  struct Row {
    int member = 0;
    std::vector<int> opponents;
    int first_battle = 0;
  };
  // Turns the battle between a row's deck and an opponent into an observation.
  using Observe =
      absl::FunctionRef<Observation(const Row&, int, const BattleSummary&)>;

  std::vector<const Row*> RowsOf(DayRange days) const;
  JackknifeTally Tally(const Row& row, Results results, Observe observe) const;
  std::optional<Replicates> Mean(DayRange days, Results results,
                                 Observe observe) const;
  Figures MedianTime(DayRange days, Results results) const;
  Figures Scores(const FigureQuery& query, Results results) const;
  Figures TopShares(DayRange days, Results results) const;

  const Population& population_;
  MatchupList list_;
  std::vector<Row> rows_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_MEETINGS_H_
