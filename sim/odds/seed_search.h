// Finds real seeds for the typical and the extreme battles of a tree that has
// been walked. The walk dictated their draws, so it knows no seed for any.
//
// The search plays nothing. It looks up consecutive seeds in the tree's trie,
// until it has a seed for each of its goals that is likely enough to find.

#ifndef LANESIM_SIM_ODDS_SEED_SEARCH_H_
#define LANESIM_SIM_ODDS_SEED_SEARCH_H_

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/engine/result.h"
#include "sim/odds/tally.h"
#include "sim/odds/tree_walk.h"

namespace lanesim::odds {

// Not thread-safe.
class SeedSearch {
 public:
  // `walk` must be complete, and must outlive the search. The seeds are added
  // to its tally. It may pause.
  SeedSearch(TreeWalk& walk, uint64_t first_seed);

  // Searches for about a millisecond at most.
  void Continue();

  bool done() const;

 private:
  // A goal says whether a result meets it.
  using Goal = std::function<bool(const engine::BattleResult&)>;

  // Adds the goal unless it is too unlikely.
  void AddGoal(Goal goal);

  TreeWalk& walk_;
  const uint64_t first_seed_;
  uint64_t tried_ = 0;
  // This says which leaves have a seed.
  std::vector<bool> found_;
  std::vector<Goal> unmet_;
};

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_SEED_SEARCH_H_
