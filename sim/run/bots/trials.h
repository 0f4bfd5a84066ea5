// Finds the best of several decks by trial battles.
//
// Each candidate meets every deck, itself included, and scores the sum of its
// margins. Most of those battles need not be played. A candidate is dropped
// once it can no longer come first, equal decks are set up once, and a battle
// that repeats an earlier one takes that one's result. The answer is always the
// one that playing them all would give.

#ifndef LANESIM_SIM_RUN_BOTS_TRIALS_H_
#define LANESIM_SIM_RUN_BOTS_TRIALS_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/batch/sink.h"
#include "sim/engine/inputs.h"
#include "sim/engine/result.h"
#include "sim/run/battle_runner.h"

namespace lanesim::run {

struct Trials {
  // The first `candidates` decks compete, and the rest are only opponents.
  // There must be at least one candidate.
  std::span<const engine::Deck> decks;
  size_t candidates = 0;
  // Battles against `decks[n]` have this seed plus n.
  uint64_t seed = 0;
  // A lead of this much HP, which must be positive, has a margin of 1.5.
  double large_lead = 1;
};

// Scores a battle for side A, from -2 to 2, mostly by who has more HP left. The
// size of the lead tells two wins apart.
double Margin(const engine::BattleResult& result, double large_lead);

// Returns the index of the first candidate with the highest score. The battles
// that `runner` plays go to its own totals. Those whose results were known are
// added to `known`, unless that is null.
size_t BestInTrials(const BattleRunner& runner, const Trials& trials,
                    batch::Answered* known);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_TRIALS_H_
