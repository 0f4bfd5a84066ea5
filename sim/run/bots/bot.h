// Defines the interface of the bots that play simulated runs. A bot sees what a
// player does: the catalog and the view, but not the seed or the coming ghost.

#ifndef LANESIM_SIM_RUN_BOTS_BOT_H_
#define LANESIM_SIM_RUN_BOTS_BOT_H_

#include "lanesim/v1/run.pb.h"
#include "sim/base/random/random.h"
#include "sim/batch/sink.h"

namespace lanesim::run {

struct Decision {
  v1::RunChoice choice;
  // This string literal explains the choice in a run's log.
  const char* reason = "";
};

// Holds a bot's mutable state for one run.
struct BotContext {
  // The bot's random numbers are independent of the run's.
  random::Random random;
  // The bot adds its trial battles to these totals.
  batch::Answered* battles = nullptr;
  // The next arrangement reuses this deck's memory, which saves allocations.
  v1::Deck spare = {};
};

// A bot is immutable, so threads may share one.
class Bot {
 public:
  virtual ~Bot() = default;
  // Returns a legal choice. The run must not be over.
  virtual Decision Choose(const v1::RunView& view,
                          BotContext& context) const = 0;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_BOT_H_
