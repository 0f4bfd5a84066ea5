// Has ghosts fight the monsters of their days. It stands in for whole runs,
// which are too slow and too noisy to try every change with.

#ifndef LANESIM_SIM_META_BALANCE_MONSTER_TRIALS_H_
#define LANESIM_SIM_META_BALANCE_MONSTER_TRIALS_H_

#include <span>
#include <vector>

#include "lanesim/v1/meta_part.pb.h"
#include "sim/meta/battle_summary.h"
#include "sim/meta/matchup_list.h"
#include "sim/meta/what_if/figures.h"
#include "sim/run/rulebook.h"

namespace lanesim::meta {

// Returns whether the ghost is of a day that has a monster which the query, of
// a metric of monsters, is about. Thread-safe.
bool MeetsMonstersOf(const FigureQuery& query, const v1::Deck& ghost,
                     const v1::Catalog& catalog);

// `ghosts` must outlive the trials. Immutable, so threads may share them.
class MonsterTrials {
 public:
  // Lists only the battles that one of the queries is about.
  MonsterTrials(const run::Rulebook& rules, const v1::Ladder& ghosts,
                std::span<const FigureQuery> queries);

  const MatchupList& list() const { return list_; }

  // `results` must be those of list(). `pve_win_rate` gets the rate against all
  // monsters, since no bot chooses here.
  Figures FiguresOf(const FigureQuery& query,
                    std::span<const BattleSummary> results) const;

 private:
  struct Trial {
    int day = 0;
    v1::MonsterTier tier = v1::MONSTER_TIER_UNSPECIFIED;
    bool boss = false;
  };

  MatchupList list_;
  std::vector<Trial> trials_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_MONSTER_TRIALS_H_
