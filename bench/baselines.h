// What the engine is set beside: the reference engine under either clock, and
// the plain-attack floor.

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

// A sample with its decks set up, so that only battles are timed. Thread-safe.
class Baselines {
 public:
  // The decks of `sample` are legal, and its matchups have a count of 1.
  explicit Baselines(Request sample);

  // `sink`, if there is one, receives what it would at DETAIL_UNITS.
  WorkloadCounts PlayReference(reference::Clock clock,
                               batch::Sink* sink = nullptr) const;

  // The units keep the HP, attack and interval that set-up gave them.
  WorkloadCounts PlayFloor() const;

 private:
  Request sample_;
  reference::Setting setting_;
  std::vector<reference::Lineup> lineups_;
  std::vector<std::vector<PlainUnit>> plain_decks_;
};

}  // namespace lanesim::bench

#endif  // LANESIM_BENCH_BASELINES_H_
