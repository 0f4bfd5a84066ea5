// Players for runs in bulk. A bot sees what a player does: the catalog and the
// view, without the seed or the coming ghost.

#ifndef LANESIM_SIM_RUN_BOTS_BOT_H_
#define LANESIM_SIM_RUN_BOTS_BOT_H_

#include "lanesim/v1/run.pb.h"
#include "sim/base/random/random.h"
#include "sim/batch/sink.h"

namespace lanesim::run {

struct Decision {
  v1::RunChoice choice;
  // A literal.
  const char* reason = "";
};

// What a bot may use while it thinks.
struct BotContext {
  // Its own, apart from the run's.
  random::Random random;
  // For the battles that it tries.
  batch::Totals* battles = nullptr;
  // A deck to write the next arrangement over, which saves allocating its
  // parts.
  v1::Deck spare = {};
};

// Immutable, so any number of threads may share one.
class Bot {
 public:
  virtual ~Bot() = default;
  // A legal choice, in a run that is not over.
  virtual Decision Choose(const v1::RunView& view,
                          BotContext& context) const = 0;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_BOTS_BOT_H_
