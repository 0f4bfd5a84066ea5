// One battle between legal decks, on the caller's thread. Thread-safe.

#ifndef LANESIM_SIM_RUN_BATTLE_RUNNER_H_
#define LANESIM_SIM_RUN_BATTLE_RUNNER_H_

#include <cstdint>
#include <string>

#include "lanesim/v1/battle.pb.h"
#include "sim/batch/sink.h"
#include "sim/engine/lineup.h"
#include "sim/engine/result.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

struct FightResult {
  bool won() const { return battle.outcome == engine::Outcome::kAWins; }

  engine::BattleResult battle;
  // Side A's placements that are dead at the end.
  int fallen = 0;
};

// `rulebook` must outlive it.
class BattleRunner {
 public:
  // Battles are added to `totals`, which may be null, and is not locked.
  BattleRunner(const Rulebook& rulebook, const std::string& terrain,
               batch::Totals* totals = nullptr)
      : rulebook_(rulebook),
        setting_(rulebook.SettingFor(terrain)),
        totals_(totals) {}

  engine::Lineup SetUp(const v1::Deck& deck) const;
  // On a fiber it may pause. Once that fiber is asked to stop, it gives up and
  // returns a draw, which is not counted.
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
