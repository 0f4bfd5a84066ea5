#include "sim/odds/sampler.h"

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "sim/base/fiber/pause.h"
#include "sim/odds/outcome_tally.h"

namespace lanesim::odds {

Sampler::Sampler(double precision, uint64_t first_seed)
    : precision_(precision),
      first_seed_(first_seed),
      looks_(PlanLooks(precision)) {
  BeginWave();
}

void Sampler::BeginWave() {
  wave_.resize(
      std::min(kWaveBattles, looks_[look_].battles - tally_.battles()));
  next_ = 0;
}

bool Sampler::Continue(BattlePlayer& player) {
  // Threads that took one battle at a time would contend for the counter.
  constexpr int64_t kTakenAtOnce = 4;
  while (player.has_time()) {
    const int64_t begin = next_.fetch_add(kTakenAtOnce);
    const int64_t end = std::min(begin + kTakenAtOnce, std::ssize(wave_));
    if (begin >= end) return false;
    for (int64_t index = begin; index < end; ++index) {
      const uint64_t seed = SampleSeed(first_seed_, tally_.battles() + index);
      // A battle has no result only if the sample is being abandoned.
      wave_[index] = player.Play(seed).value_or(PlayedBattle());
    }
  }
  return true;
}

bool Sampler::EndWave() {
  fiber::PauseCounter pause(256);
  for (const PlayedBattle& battle : wave_) {
    pause.Step();
    const uint64_t seed = SampleSeed(first_seed_, tally_.battles());
    tally_.Add(battle, /*weight=*/1);
    tally_.AddSeed({seed, battle.result});
  }
  if (tally_.battles() == looks_[look_].battles) {
    if (look_ + 1 == looks_.size() || IsPreciseEnough()) return true;
    ++look_;
  }
  BeginWave();
  return false;
}

bool Sampler::IsPreciseEnough() const {
  return std::ranges::all_of(kOutcomes, [this](engine::Outcome outcome) {
    return Estimate(outcome).reach() <= precision_;
  });
}

ShareEstimate Sampler::Estimate(engine::Outcome outcome) const {
  return looks_[look_].Estimate(
      static_cast<int64_t>(tally_.outcomes().Weight(outcome)));
}

}  // namespace lanesim::odds
