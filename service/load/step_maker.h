// Decides a simulated player's next step in a run, and encodes its request.

#ifndef LANESIM_SERVICE_LOAD_STEP_MAKER_H_
#define LANESIM_SERVICE_LOAD_STEP_MAKER_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "lanesim/v1/run.pb.h"
#include "service/load/ghost_lists.h"
#include "service/load/traffic.h"
#include "sim/base/random/random.h"
#include "sim/run/bots/bot.h"
#include "sim/run/rulebook.h"

namespace lanesim::load {

// Not thread-safe.
class StepMaker {
 public:
  // Each PvP step will carry `ghosts` candidates. The same `seed` gives the
  // same runs.
  StepMaker(std::shared_ptr<const run::Rulebook> rules, int ghosts,
            uint64_t seed);

  const run::Rulebook& rules() const { return *rules_; }
  bool sends_ghosts() const { return ghosts_.per_day() > 0; }
  random::Random& random() { return context_.random; }

  // Takes the candidates of each day that has none yet from `decks`.
  void OfferGhosts(const Decks& decks);

  // Returns a legal choice. `state` must pass run::CheckState, and its run must
  // not be over. The run's seed decides which bot plays it.
  v1::RunChoice Choose(const v1::RunState& state);

  // Returns a StartRun with a fresh seed, under the catalog of `rules`.
  Request Start();

  // Returns the ApplyChoice of `choice`. The first player to reach a day that
  // was offered no ghosts leaves its own deck as that day's.
  Request Apply(const v1::RunState& state, const v1::RunChoice& choice);

 private:
  std::shared_ptr<const run::Rulebook> rules_;
  std::vector<std::unique_ptr<const run::Bot>> bots_;
  run::BotContext context_;
  GhostLists ghosts_;
};

}  // namespace lanesim::load

#endif  // LANESIM_SERVICE_LOAD_STEP_MAKER_H_
