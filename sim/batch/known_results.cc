#include "sim/batch/known_results.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/batch/draw_trie.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/engine/battle.h"
#include "sim/engine/draws.h"
#include "sim/engine/result.h"

namespace lanesim::batch {
namespace {

// Looking a seed up and remembering its battle adds a few percent to the
// battle's time, so one hit must pay for about this many misses.
constexpr int64_t kMissesPerHit = 32;

// Works like reserve, but doubles the room, up to `most` elements.
template <typename T>
void GrowFor(std::vector<T>& list, size_t size, size_t most) {
  if (size > list.capacity()) list.reserve(std::min(2 * size, most));
}

}  // namespace

void AppendUnitResults(const engine::Battle& battle,
                       std::vector<engine::UnitResult>& units) {
  for (const int side : {engine::kSideA, engine::kSideB}) {
    for (int number = 0; number < battle.placement_count(side); ++number)
      units.push_back(battle.unit_result(side, number));
  }
}

void KnownResults::Begin(int64_t count) {
  state_ = State::kInUse;
  full_ = false;
  trie_.Clear();
  results_.clear();
  units_.clear();
  // Hits grow more common as the trie fills, so a longer matchup gives it
  // longer to prove itself.
  misses_per_round_ = std::clamp<int64_t>(count / 8, 128, 4096);
  hits_ = misses_ = 0;
}

DrawTrie::Found KnownResults::Find(uint64_t seed) {
  const DrawTrie::Found found = trie_.Find(seed);
  if (found.battle) {
    ++hits_;
  } else if (++misses_ == misses_per_round_) {
    if (hits_ * kMissesPerHit < misses_) state_ = State::kDropped;
    hits_ = misses_ = 0;
  }
  return found;
}

void KnownResults::Add(uint64_t seed, const engine::Battle& battle,
                       const engine::DrawLog& log, Detail detail) {
  if (!has_room() || log.overflowed()) return;
  // The two lists keep their memory from one matchup to the next, so each has
  // a bound of its own.
  constexpr size_t kMaxResults = kMaxBytes / 8 / sizeof(engine::BattleResult);
  constexpr size_t kMaxUnits = kMaxBytes * 3 / 8 / sizeof(engine::UnitResult);
  units_each_ = detail == Detail::kUnits
                    ? battle.placement_count(engine::kSideA) +
                          battle.placement_count(engine::kSideB)
                    : 0;
  if (!trie_.Add(seed, log.draws())) {
    full_ = trie_.full();
    return;
  }
  GrowFor(results_, results_.size() + 1, kMaxResults);
  results_.push_back(battle.result());
  GrowFor(units_, units_.size() + units_each_, kMaxUnits);
  if (units_each_ > 0) AppendUnitResults(battle, units_);
  full_ =
      results_.size() == kMaxResults || units_.size() + units_each_ > kMaxUnits;
}

Totals KnownResults::CertainTotals(uint64_t first_seed, int64_t count) const {
  Totals totals;
  for (const int64_t offset : {0, 1}) {
    const engine::BattleResult& each =
        results_[trie_.Find(first_seed + offset).battle.value_or(0)];
    totals.Add(each.outcome, each.duration_ms, (count + 1 - offset) / 2);
  }
  return totals;
}

}  // namespace lanesim::batch
