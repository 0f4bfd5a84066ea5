// The baselines that the engine is compared with: the reference engine, with a
// jumping or a stepping clock, and a loop of plain attacks (floor.h).

#ifndef LANESIM_BENCH_BASELINES_H_
#define LANESIM_BENCH_BASELINES_H_

#include <vector>

#include "bench/floor.h"
#include "bench/workload.h"
#include "sim/batch/sink.h"
#include "tests/reference/battle.h"
#include "tests/reference/set_up.h"
#include "tests/reference/setting.h"

namespace lanesim::bench {

// Plays a sample whose decks are set up in advance, so that only the battles
// are timed. Thread-safe.
class Baselines {
 public:
  // The decks of `sample` must be legal, and each matchup's count must be 1.
  explicit Baselines(Request sample);

  // If `sink` is given, it receives the results at DETAIL_UNITS.
  WorkloadCounts PlayReference(reference::Clock clock,
                               batch::Sink* sink = nullptr) const;

  // Plays the sample with plain attacks only. Each unit has the HP, attack and
  // interval that set-up gave it.
  WorkloadCounts PlayFloor() const;

 private:
  Request sample_;
  reference::Setting setting_;
  std::vector<reference::Lineup> lineups_;
  std::vector<std::vector<PlainUnit>> plain_decks_;
};

}  // namespace lanesim::bench

#endif  // LANESIM_BENCH_BASELINES_H_
