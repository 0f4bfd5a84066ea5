#include "sim/batch/draw_trie.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/engine/draws.h"

namespace lanesim::batch {

bool DrawTrie::Add(uint64_t seed, std::span<const engine::Draw> draws) {
  // After the same draws a battle is in the same state, so it makes the same
  // draw next as the path does, or ends where the path does.
  uint32_t* fork = &roots_[seed & 1];
  for (uint32_t index = *fork; index != kNowhere;) {
    Node& node = nodes_[index];
    if (node.ends_path()) return false;
    if (node.draw == draws.front()) {
      draws = draws.subspan(1);
      ++index;
    } else {
      fork = &node.link;
      index = node.link;
    }
  }

  const size_t size = nodes_.size() + draws.size() + 1;
  if (size > max_nodes_) {
    full_ = true;
    return false;
  }
  *fork = static_cast<uint32_t>(nodes_.size());
  if (size > nodes_.capacity()) nodes_.reserve(std::min(2 * size, max_nodes_));
  for (const engine::Draw& draw : draws) nodes_.push_back({draw});
  nodes_.push_back({.link = battles_++});
  return true;
}

void DrawTrie::Clear() {
  roots_.fill(kNowhere);
  nodes_.clear();
  battles_ = 0;
  full_ = false;
}

}  // namespace lanesim::batch
