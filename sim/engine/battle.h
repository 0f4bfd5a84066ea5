// Plays battles, one at a time, in storage that is reused.
//
//   const Setting setting(content, rules);
//   const Lineup a = SetUp(setting, deck_a), b = SetUp(setting, deck_b);
//   Battle battle;
//   battle.Start(setting, a, b, /*seed=*/42);
//   battle.Finish();
//   if (battle.result().outcome == Outcome::kAWins) ...

#ifndef LANESIM_SIM_ENGINE_BATTLE_H_
#define LANESIM_SIM_ENGINE_BATTLE_H_

#include <array>
#include <cstdint>
#include <memory>

#include "sim/engine/draws.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner.h"
#include "sim/engine/owner_state.h"
#include "sim/engine/recorder.h"
#include "sim/engine/result.h"
#include "sim/engine/setting.h"

namespace lanesim::engine {

struct RecordedField;

// A Battle is not thread-safe, but a paused one may go on in another thread.
class Battle {
 public:
  Battle();
  ~Battle();
  Battle(Battle&&) noexcept;
  Battle& operator=(Battle&&) noexcept;

  // Makes room for any battle of `setting`. Start calls it, and nothing else
  // allocates on the way to the result.
  void Reserve(const Setting& setting);

  // Drops the previous battle and plays this one's start at time 0. `a` and `b`
  // were set up with `setting`. All of them, and `recorder` and `draws` if
  // they are given, must last while the battle runs and its results are read.
  void Start(const Setting& setting, const Lineup& a, const Lineup& b,
             uint64_t seed, Recorder* recorder = nullptr,
             DrawLog* draws = nullptr);

  // Says that a later battle will need `lineup`, so that the events played
  // until then fetch it from memory. It changes no result. The lineup must last
  // as long as this Battle plays with its setting.
  void Expect(const Lineup& lineup);

  // Plays events until the battle ends or the budget `work` is used up, and
  // returns whether the battle has ended. Each event, ability and target costs
  // about 1, and `work` may end below 0. The budget never affects the result.
  bool Run(int64_t& work);

  // Runs to the end, however long that takes.
  void Finish();

  // These accessors need a battle that has ended. `side` is kSideA or kSideB.
  // outcome() and duration_ms() are quicker than the whole result().
  Outcome outcome() const;
  int32_t duration_ms() const;
  BattleResult result() const;
  int placement_count(int side) const { return placement_counts_[side]; }
  UnitResult unit_result(int side, int number) const;
  // Returns whether any random draw could have gone another way. If none could,
  // every seed with the same leader gives this same battle.
  // `seed` must be the one that was passed to Start.
  bool ChanceMattered(uint64_t seed) const;

  // Returns a snapshot of one owner. It may be called at any moment, also from
  // inside a Recorder. It allocates.
  OwnerState owner_state(OwnerId id) const;
  // Returns how many units the side with that role has fielded.
  int fielded(OwnerId role) const;

 private:
  std::unique_ptr<RecordedField> field_;
  uint64_t reserved_for_ = 0;
  // The side that leads. XOR with it turns a side into a role, and back.
  uint32_t leading_side_ = kSideA;
  std::array<int, 2> placement_counts_ = {};
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_BATTLE_H_
