// Plays every different battle that a pairing can have, each once.
//
// The battles form a tree, which branches first by leader and then at each draw
// (sim/engine/draws.h). The walk goes through it depth first, by dictating the
// draws. A battle's probability is the product of those of its draws.

#ifndef LANESIM_SIM_ODDS_TREE_WALK_H_
#define LANESIM_SIM_ODDS_TREE_WALK_H_

#include <cstdint>
#include <vector>

#include "sim/batch/draw_trie.h"
#include "sim/engine/draws.h"
#include "sim/engine/result.h"
#include "sim/odds/battle_player.h"
#include "sim/odds/tally.h"

namespace lanesim::odds {

// One of the different battles.
struct Leaf {
  engine::BattleResult result;
  double probability = 0;
};

// Not thread-safe.
class TreeWalk {
 public:
  enum class State : uint8_t { kWalking, kComplete, kTooLarge };

  // A walk plays up to this many seeds besides its leaves, to estimate the size
  // of the tree. If that is far over its limit, it gives up early.
  static constexpr int64_t kProbes = 32;

  explicit TreeWalk(int64_t max_leaves);

  // Walks on while the player has time and the state is kWalking.
  void Continue(BattlePlayer& player);

  State state() const { return state_; }

  // These three cover the whole tree once the state is kComplete. The trie
  // gives a seed's index in `leaves`. The tally has no seeds.
  const std::vector<Leaf>& leaves() const { return leaves_; }
  const batch::DrawTrie& trie() const { return trie_; }
  Tally& tally() { return tally_; }

 private:
  void PlayLeaf(BattlePlayer& player);
  void MoveToNextLeaf();
  void Probe(BattlePlayer& player);

  const int64_t max_leaves_;
  State state_ = State::kWalking;
  // The next leaf's leader, and the values of its first draws.
  uint64_t leader_ = engine::kSideA;
  std::vector<uint8_t> values_;
  engine::DrawLog log_;
  int64_t probes_ = 0;
  // Each probe adds its part of the estimate to this.
  double estimated_leaves_ = 0;

  std::vector<Leaf> leaves_;
  batch::DrawTrie trie_;
  Tally tally_;
};

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_TREE_WALK_H_
