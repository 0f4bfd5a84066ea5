// Remembers the results of the battles that one task has played between two
// decks, so that a seed with the same draws need not be played.

#ifndef LANESIM_SIM_BATCH_KNOWN_RESULTS_H_
#define LANESIM_SIM_BATCH_KNOWN_RESULTS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/batch/draw_trie.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/engine/battle.h"
#include "sim/engine/draws.h"
#include "sim/engine/result.h"

namespace lanesim::batch {

// Appends the result of each placement of a battle that has ended, A's first.
void AppendUnitResults(const engine::Battle& battle,
                       std::vector<engine::UnitResult>& units);

// It serves one plan only. Not thread-safe.
class KnownResults {
 public:
  // Half is for the draws, and half for the results.
  static constexpr int64_t kMaxBytes = 2 << 20;
  // Returns the most memory that it takes in a plan of this many battles.
  static int64_t MostBytes(int64_t battles) {
    constexpr int64_t kPerBattle = 32 * engine::DrawLog::kCapacity;
    return battles < kMaxBytes / kPerBattle ? battles * kPerBattle : kMaxBytes;
  }

  // Turns to a matchup, and returns whether its seeds are worth looking up.
  // What is known is kept if the previous matchup had the same decks and rules.
  bool TurnTo(const Matchup& matchup) {
    const int64_t count = matchup.end_step - matchup.first_step;
    if (matchup.deck_a != deck_a_ || matchup.deck_b != deck_b_ ||
        matchup.rules != rules_) {
      deck_a_ = matchup.deck_a;
      deck_b_ = matchup.deck_b;
      rules_ = matchup.rules;
      state_ = State::kOutdated;
      // Two seeds in a row have different leaders, so they share nothing.
      if (count <= 2) return false;
    }
    if (state_ == State::kOutdated) Begin(count);
    return in_use();
  }
  // Returns false once too few seeds have been found for the search to pay.
  bool in_use() const { return state_ == State::kInUse; }
  // Returns whether Add can still take a battle.
  bool has_room() const { return in_use() && !full_; }

  DrawTrie::Found Find(uint64_t seed);
  // These take the number of a battle that Find has returned. `units` has A's
  // placements and then B's, and is empty below Detail::kUnits.
  const engine::BattleResult& result(uint32_t battle) const {
    return results_[battle];
  }
  std::span<const engine::UnitResult> units(uint32_t battle) const {
    return std::span(units_).subspan(battle * units_each_, units_each_);
  }

  // Remembers a battle of the matchup that has ended, and whose draws `log`
  // received.
  void Add(uint64_t seed, const engine::Battle& battle,
           const engine::DrawLog& log, Detail detail);

  // Returns whether the matchup is known to involve no chance.
  bool IsCertain() const { return in_use() && trie_.IsCertain(); }
  // Adds up `count` seeds from `first_seed` at once. Requires IsCertain().
  Totals CertainTotals(uint64_t first_seed, int64_t count) const;

 private:
  enum class State : uint8_t { kOutdated, kInUse, kDropped };

  void Begin(int64_t count);

  int32_t deck_a_ = -1;
  int32_t deck_b_ = -1;
  int32_t rules_ = Matchup::kRequestRules;
  State state_ = State::kOutdated;
  bool full_ = false;
  DrawTrie trie_{kMaxBytes / 2};
  std::vector<engine::BattleResult> results_;
  std::vector<engine::UnitResult> units_;
  size_t units_each_ = 0;

  // The seeds are judged in rounds. A round ends after this many misses.
  int64_t misses_per_round_ = 0;
  int64_t hits_ = 0;
  int64_t misses_ = 0;
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_KNOWN_RESULTS_H_
