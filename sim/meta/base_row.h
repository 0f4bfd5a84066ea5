// Lists the meetings of one unchanged deck, as side A, with its opponents.

#ifndef LANESIM_SIM_META_BASE_ROW_H_
#define LANESIM_SIM_META_BASE_ROW_H_

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "sim/engine/result.h"
#include "sim/meta/battle_summary.h"
#include "sim/meta/jackknife.h"
#include "sim/meta/matchup_list.h"
#include "sim/meta/population.h"
#include "sim/meta/schedule.h"

namespace lanesim::meta {

// `schedule` must outlive the row. It is immutable, so threads may share one.
class BaseRow {
 public:
  // Adds the battles of `member` to `list`.
  BaseRow(const Schedule& schedule, int member, MatchupList& list);

  int member() const { return member_; }
  const std::vector<int>& opponents() const { return opponents_; }

  // These return whether the meeting with the `i`-th opponent has two battles,
  // and the side that leads its first.
  bool IsPaired(size_t i) const { return i < paired_; }
  int FirstLeader(size_t i) const {
    return IsPaired(i) ? engine::kSideA
                       : population_.Leader(member_, opponents_[i]);
  }

  // Returns the meeting with the `i`-th opponent, given the list's results.
  MeetingResult Meeting(std::span<const BattleSummary> results,
                        size_t i) const {
    return {results.subspan(first_battle_ + i + std::min(i, paired_),
                            IsPaired(i) ? 2 : 1),
            FirstLeader(i)};
  }

  // Returns that meeting's evidence of the leader's advantage.
  Observation LeaderScore(std::span<const BattleSummary> results,
                          size_t i) const {
    // Without paired meetings, each pair of decks meets under both leaders,
    // once in each deck's row.
    const bool counts = IsPaired(i) || paired_ == 0;
    return {Meeting(results, i).leader_score(), counts ? 1.0 : 0.0};
  }

 private:
  const Population& population_;
  const int member_;
  const std::vector<int> opponents_;
  // The meetings with this many of the first opponents have two battles.
  const size_t paired_;
  const size_t first_battle_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BASE_ROW_H_
