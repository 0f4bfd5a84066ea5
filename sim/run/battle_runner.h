// Plays single battles between legal decks, on the caller's thread.

#ifndef LANESIM_SIM_RUN_BATTLE_RUNNER_H_
#define LANESIM_SIM_RUN_BATTLE_RUNNER_H_

#include <cstdint>
#include <string>

#include "lanesim/v1/battle.pb.h"
#include "sim/batch/sink.h"
#include "sim/engine/inputs.h"
#include "sim/engine/lineup.h"
#include "sim/engine/result.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

struct FightResult {
  bool won() const { return battle.outcome == engine::Outcome::kAWins; }

  engine::BattleResult battle;
  // This counts side A's placements that are dead at the end.
  int fallen = 0;
  // If this is false, every seed with the same leader gives the same battle.
  bool chance_mattered = true;
};

// `rulebook` must outlive the runner. It is thread-safe if `totals` is null.
class BattleRunner {
 public:
  // Each battle is added to `totals`, without a lock, unless that is null.
  BattleRunner(const Rulebook& rulebook, const std::string& terrain,
               batch::Totals* totals = nullptr)
      : rulebook_(rulebook),
        setting_(rulebook.SettingFor(terrain)),
        totals_(totals) {}

  engine::Lineup SetUp(const engine::Deck& deck) const;
  engine::Lineup SetUp(const v1::Deck& deck) const;
  // Plays one battle. On a fiber it may pause. If the fiber is asked to stop,
  // it returns a draw, which is not added to the totals.
  FightResult Fight(const engine::Lineup& a, const engine::Lineup& b,
                    uint64_t seed) const;
  FightResult Fight(const v1::Deck& a, const v1::Deck& b, uint64_t seed) const {
    return Fight(SetUp(a), SetUp(b), seed);
  }

 private:
  const Rulebook& rulebook_;
  const engine::Setting& setting_;
  batch::Totals* totals_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BATTLE_RUNNER_H_
