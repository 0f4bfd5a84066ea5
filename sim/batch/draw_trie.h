// Finds, for a seed, an earlier battle of the same matchup with the same draws.
//
//   if (const auto found = trie.Find(seed); found.battle) ...
//   else play it with an engine::DrawLog, and call trie.Add(seed, log.draws()).
//
// Each battle's draws are a path from the root of its leader. A seed follows
// the paths with its own random streams, at a few nanoseconds a draw. If it
// reaches the end of one, it would play that very battle.

#ifndef LANESIM_SIM_BATCH_DRAW_TRIE_H_
#define LANESIM_SIM_BATCH_DRAW_TRIE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/engine/draws.h"

namespace lanesim::batch {

// Not thread-safe.
class DrawTrie {
 public:
  struct Found {
    // Battles are numbered from 0, in the order in which they were added.
    std::optional<uint32_t> battle;
    // The search tested this many draws.
    int32_t tests = 0;
  };

  // The trie never takes more than `max_bytes`.
  explicit DrawTrie(size_t max_bytes) : max_nodes_(max_bytes / sizeof(Node)) {}

  Found Find(uint64_t seed) const {
    int32_t tests = 0;
    for (uint32_t index = roots_[seed & 1]; index != kNowhere; ++tests) {
      const Node& node = nodes_[index];
      if (node.ends_path()) return {node.link, tests};
      index = node.draw.FallsAlike(seed) ? index + 1 : node.link;
    }
    return {std::nullopt, tests};
  }

  // Adds a battle that the side `seed & 1` led, with all of its draws. Returns
  // false, and adds nothing, if it is already there or does not fit.
  bool Add(uint64_t seed, std::span<const engine::Draw> draws);

  // Returns whether both leaders' battles are here and neither has a draw, so
  // that every seed plays one of the two.
  bool IsCertain() const { return battles_ == 2 && nodes_.size() == 2; }
  // Returns whether a battle has been refused for want of room.
  bool full() const { return full_; }

  // Forgets the battles, and keeps the memory.
  void Clear();

 private:
  static constexpr uint32_t kNowhere = UINT32_MAX;

  // A path's nodes are consecutive, so a draw that falls alike leads to the
  // next node. The path's last node has a draw of 0 sides.
  struct Node {
    bool ends_path() const { return draw.sides == 0; }

    engine::Draw draw = {};
    // For a draw, this is the node to try if it falls otherwise. At the end of
    // a path, it is the battle's number.
    uint32_t link = kNowhere;
  };

  size_t max_nodes_;
  // The index is the leading side.
  std::array<uint32_t, 2> roots_ = {kNowhere, kNowhere};
  std::vector<Node> nodes_;
  uint32_t battles_ = 0;
  bool full_ = false;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_DRAW_TRIE_H_
