// Defines the interface that receives a batch's results.

#ifndef LANESIM_SIM_BATCH_SINK_H_
#define LANESIM_SIM_BATCH_SINK_H_

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "sim/engine/result.h"

namespace lanesim::batch {

// Adds up the outcomes and durations of some battles.
struct Totals {
  int64_t wins_a = 0;
  int64_t wins_b = 0;
  int64_t draws = 0;
  int64_t duration_ms = 0;

  int64_t battles() const { return wins_a + wins_b + draws; }
  // Rounds down, and gives 0 if there are no battles.
  int64_t mean_ms() const {
    return battles() > 0 ? duration_ms / battles() : 0;
  }

  // Adds `times` battles with this result.
  void Add(engine::Outcome outcome, int32_t battle_duration_ms,
           int64_t times = 1) {
    wins_a += outcome == engine::Outcome::kAWins ? times : 0;
    wins_b += outcome == engine::Outcome::kBWins ? times : 0;
    draws += outcome == engine::Outcome::kDraw ? times : 0;
    duration_ms += battle_duration_ms * times;
  }
  Totals& operator+=(const Totals& other) {
    wins_a += other.wins_a;
    wins_b += other.wins_b;
    draws += other.draws;
    duration_ms += other.duration_ms;
    return *this;
  }
  friend Totals operator-(const Totals& a, const Totals& b) {
    return {a.wins_a - b.wins_a, a.wins_b - b.wins_b, a.draws - b.draws,
            a.duration_ms - b.duration_ms};
  }
  friend bool operator==(const Totals&, const Totals&) = default;
};

// Adds up some battles that have been answered, and says how. Unlike the
// totals, `known` may depend on the number of threads.
struct Answered : Totals {
  int64_t played() const { return battles() - known; }

  // This many were not played, because their results were already known.
  int64_t known = 0;
};

// Holds each side's results by placement number. Empty below Detail::kUnits.
using UnitResults = std::array<std::span<const engine::UnitResult>, 2>;

// Receives results in the request's order, whatever order they were played in.
// Calls come from any thread, but never two at once.
//
// Each matchup is either one call of OnError, or a call of OnBattle for each
// battle (none at Detail::kTotals) followed by OnMatchup. If a BatchRange cuts
// a matchup, only the battles inside the range count, and OnMatchup or OnError
// is called only for the range that contains the matchup's end.
class Sink {
 public:
  virtual ~Sink() = default;

  // At Detail::kReplay, this is called just before each OnBattle. `serialized`
  // is a v1::Replay, and stays valid until that OnBattle returns.
  virtual void OnReplay(std::string_view /*serialized*/) {}
  // `units` is valid during the call only.
  virtual void OnBattle(const engine::BattleResult& result,
                        const UnitResults& units) = 0;
  virtual void OnMatchup(const Totals& totals) = 0;
  virtual void OnError(const absl::Status& error) = 0;

  // Receives the totals so far of a matchup that is under way, just before a
  // Flush.
  virtual void OnUnfinished(const Totals& /*totals*/) {}

  // This is called after about a millisecond's worth of results, and after the
  // last one. An error stops the batch and becomes its status.
  virtual absl::Status Flush() { return absl::OkStatus(); }

  // While this returns true, the job plays nothing, delivers nothing and holds
  // no thread. Call Job::Wake once it is false again. Unlike the other
  // functions, it may be called concurrently at any time, and it must not call
  // into the job.
  virtual bool full() const { return false; }
};

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_SINK_H_
