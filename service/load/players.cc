#include "service/load/players.h"

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/run.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/load/rehearsal.h"
#include "service/load/step_maker.h"
#include "service/load/traffic.h"
#include "sim/base/status_macros.h"
#include "sim/run/check_state.h"

namespace lanesim::load {
namespace {

class Players final : public Traffic {
 public:
  Players(StepMaker maker, StepMix mix, std::vector<Request> steps)
      : maker_(std::move(maker)), mix_(mix), steps_(std::move(steps)) {
    for (int player = 0; player < std::ssize(steps_); ++player)
      idle_.push_back(player);
  }

  Request Next() override {
    if (idle_.empty()) AddPlayer();
    const int player = idle_.front();
    idle_.pop_front();
    Request request = steps_[player];
    request.sender = player;
    return request;
  }

  absl::StatusOr<int64_t> Finish(
      int sender, const absl::StatusOr<std::string>& response) override {
    idle_.push_back(sender);
    if (!response.ok()) return response.status();
    Request& step = steps_[sender];
    return step.kind == CallKind::kStartRun
               ? Advance(*response, started_, step)
               : Advance(*response, applied_, step);
  }

 private:
  void AddPlayer() {
    idle_.push_back(static_cast<int>(steps_.size()));
    steps_.push_back(mix_ == StepMix::kOnlyPvp ? maker_.random().Pick(steps_)
                                               : maker_.Start());
  }

  // Parses the answer to `step` into `response`, and replaces `step` with the
  // player's next. Returns the number of battles that were fought.
  absl::StatusOr<int64_t> Advance(const std::string& bytes, auto& response,
                                  Request& step) {
    if (!response.ParseFromString(bytes))
      return absl::InternalError("the response is malformed");
    int64_t battles = 0;
    for (const v1::RunEvent& event : response.events()) {
      if (!event.has_battle()) continue;
      ++battles;
      // Such a step may have cost the server less than a real one.
      if (event.battle().stand_in() && maker_.sends_ghosts())
        return absl::InternalError("the server used none of the ghosts");
    }
    if (mix_ == StepMix::kWholeRuns) {
      ASSIGN_OR_RETURN(step, StepFrom(response.state()));
    }
    return battles;
  }

  absl::StatusOr<Request> StepFrom(const v1::RunState& state) {
    // A bot trusts the state that it is shown.
    const absl::Status legal = run::CheckState(maker_.rules(), state);
    if (!legal.ok()) {
      return absl::InternalError(absl::StrCat(
          "this release cannot play the server's run: ", legal.message()));
    }
    if (state.view().phase() == v1::PHASE_OVER) return maker_.Start();
    return maker_.Apply(state, maker_.Choose(state));
  }

  StepMaker maker_;
  const StepMix mix_;
  // Each player's next step, or the one that it is waiting for.
  std::vector<Request> steps_;
  // The players who have no call outstanding, in the order of their turns.
  std::deque<int> idle_;
  // Responses are parsed into these, which reuses their memory.
  v1::StartRunResponse started_;
  v1::ApplyChoiceResponse applied_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Traffic>> MakePlayers(
    std::shared_ptr<const run::Rulebook> rules, const Decks& ladder,
    const PlayerOptions& options) {
  StepMaker maker(std::move(rules), options.ghosts, options.seed);
  maker.OfferGhosts(ladder);
  ASSIGN_OR_RETURN(std::vector<Request> steps,
                   Rehearse(options.players, options.mix, maker));
  return std::make_unique<Players>(std::move(maker), options.mix,
                                   std::move(steps));
}

}  // namespace lanesim::load
