// Adds up all that the odds report about a pairing's battles: their outcomes,
// their means, and the seeds of the extreme ones.

#ifndef LANESIM_SIM_ODDS_TALLY_H_
#define LANESIM_SIM_ODDS_TALLY_H_

#include <array>
#include <cstdint>

#include "sim/engine/limits.h"
#include "sim/engine/result.h"
#include "sim/odds/battle_player.h"
#include "sim/odds/outcome_tally.h"

namespace lanesim::odds {

enum class Extreme : uint8_t { kShortest, kLongest, kBestForA, kBestForB };
inline constexpr std::array kExtremes = {Extreme::kShortest, Extreme::kLongest,
                                         Extreme::kBestForA,
                                         Extreme::kBestForB};

// Returns a number that is greater for a battle that is more extreme.
int64_t Extremity(Extreme extreme, const engine::BattleResult& result);

// Keeps a weighted mean and variance by Welford's method, under which a figure
// that never varies has exactly its own mean.
struct RunningMean {
  // `part` is the value's share of all the weight so far, its own included.
  void Add(double value, double part) {
    const double distance = value - mean;
    mean += part * distance;
    variance = (1 - part) * (variance + part * distance * distance);
  }

  double mean = 0;
  double variance = 0;
};

struct UnitMeans {
  RunningMean survival;
  RunningMean hp;
};

struct SideMeans {
  RunningMean hp;
  std::array<UnitMeans, engine::kMaxPlacements> units;
};

// The last bits of a figure depend on the order in which battles are added. Not
// thread-safe.
class Tally {
 public:
  // These two work as OutcomeTally's do. Of several equally extreme battles,
  // the first to get a seed is kept.
  void Add(const PlayedBattle& battle, double weight);
  void AddSeed(const SeededBattle& battle);

  int64_t battles() const { return battles_; }
  const OutcomeTally& outcomes() const { return outcomes_; }
  const RunningMean& duration_ms() const { return duration_ms_; }
  const SideMeans& side(int side) const { return sides_[side]; }
  // A seed must have been added.
  const SeededBattle& extreme(Extreme extreme) const {
    return extremes_[static_cast<int>(extreme)];
  }

 private:
  int64_t battles_ = 0;
  double weight_ = 0;
  OutcomeTally outcomes_;
  RunningMean duration_ms_;
  std::array<SideMeans, 2> sides_;
  bool has_seed_ = false;
  std::array<SeededBattle, kExtremes.size()> extremes_;
};

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_TALLY_H_
