// Samples a pairing's battles until the outcomes' probabilities are as precise
// as was asked.
//
// The sample is played in waves. Threads share out a wave's battles, which are
// then tallied in order. So the figures do not depend on the threads.

#ifndef LANESIM_SIM_ODDS_SAMPLER_H_
#define LANESIM_SIM_ODDS_SAMPLER_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/engine/result.h"
#include "sim/odds/battle_player.h"
#include "sim/odds/stopping_rule.h"
#include "sim/odds/tally.h"

namespace lanesim::odds {

class Sampler {
 public:
  // A wave has at most this many battles.
  static constexpr int64_t kWaveBattles = 8192;

  Sampler(double precision, uint64_t first_seed);

  // Plays battles of the wave while the player has time, and returns whether
  // any may be left. Several threads may call this at once, but no other method
  // meanwhile.
  bool Continue(BattlePlayer& player);

  // Tallies the wave, all of which must have been played. Returns true if the
  // sample is complete, and otherwise begins the next wave. It may pause.
  bool EndWave();

  // These two need a complete sample.
  const Tally& tally() const { return tally_; }
  ShareEstimate Estimate(engine::Outcome outcome) const;

 private:
  void BeginWave();
  bool IsPreciseEnough() const;

  const double precision_;
  const uint64_t first_seed_;
  const std::vector<Look> looks_;
  // The index of the look that the sample is growing towards.
  size_t look_ = 0;
  Tally tally_;
  std::vector<PlayedBattle> wave_;
  // The first index in `wave_` that no thread has taken.
  std::atomic<int64_t> next_ = 0;
};

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_SAMPLER_H_
