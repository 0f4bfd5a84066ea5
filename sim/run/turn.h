// Defines Turn, the context in which one choice is played. The rules of a run
// are free functions that take a Turn, with a file for each section of
// docs/runs.md.

#ifndef LANESIM_SIM_RUN_TURN_H_
#define LANESIM_SIM_RUN_TURN_H_

#include <cstdint>

#include "lanesim/v1/run.pb.h"
#include "sim/base/random/random.h"
#include "sim/batch/sink.h"
#include "sim/run/news.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// Gold and experience are capped at this, so that no sum overflows.
inline constexpr int32_t kMaxBalance = 1'000'000'000;

// Returns the random stream of that number for the run's present hour.
inline random::Random StreamOfHour(uint64_t seed, const v1::RunView& view,
                                   int stream) {
  return {seed, {view.day(), view.hour(), stream}};
}

struct Turn {
  const v1::Economy& economy() const { return rules.economy(); }

  void Notify(const News& news) const {
    if (listener != nullptr) listener->Hear(view, news);
  }

  // Returns a new random stream on each call. An hour's first stream does not
  // depend on earlier choices, so two runs of one seed meet the same events.
  random::Random NextRandom() {
    state.set_draws(state.draws() + 1);
    return RandomFor(state.draws());
  }
  // Returns this hour's stream of that number. NextRandom uses 1 and up, so
  // pass 0 or less for draws that must not depend on how often it was called.
  random::Random RandomFor(int stream) const {
    return StreamOfHour(state.seed(), view, stream);
  }

  const Rulebook& rules;
  v1::RunState& state;
  v1::RunView& view;
  // These two may be null.
  Listener* listener;
  batch::Totals* battles;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_TURN_H_
