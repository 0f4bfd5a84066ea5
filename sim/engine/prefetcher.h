// Brings the next battle's lineups into the processor's cache while this one
// plays. The decks of a large batch do not fit in a core's own caches.
//
// It asks for a little at each event. Asked for a whole lineup at once, the
// processor runs out of room for requests, and stalls until they are served.

#ifndef LANESIM_SIM_ENGINE_PREFETCHER_H_
#define LANESIM_SIM_ENGINE_PREFETCHER_H_

#include <cstddef>
#include <span>
#include <utility>

namespace lanesim::engine {

// The memory that is asked for at once: eight cache lines.
struct Block {
  alignas(std::max_align_t) std::byte lines[8][64];
};

class Prefetcher {
 public:
  // Starts on one lineup's blocks. Of the earlier lineups, it goes on with the
  // one that has most left.
  void Add(std::span<const Block> blocks) {
    shorter_ = {blocks.data(), blocks.data() + blocks.size()};
    shorter_.FetchOne();
    if (shorter_.left() > longer_.left()) std::swap(shorter_, longer_);
  }

  // With nothing left to fetch, this costs one test.
  [[gnu::always_inline]] void Step() {
    if (longer_.FetchOne()) shorter_.FetchOne();
  }

 private:
  struct Range {
    std::ptrdiff_t left() const { return end - next; }
    // Returns false if no block was left.
    [[gnu::always_inline]] bool FetchOne() {
      if (next == end) return false;
#pragma GCC unroll 16
      for (const auto& line : next->lines) __builtin_prefetch(line);
      ++next;
      return true;
    }

    const Block* next = nullptr;
    const Block* end = nullptr;
  };

  Range longer_;
  Range shorter_;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_PREFETCHER_H_
