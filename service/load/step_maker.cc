#include "service/load/step_maker.h"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "lanesim/v1/run.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/load/ghost_lists.h"
#include "service/load/traffic.h"
#include "sim/run/battles.h"
#include "sim/run/bots/make_bot.h"

namespace lanesim::load {
namespace {

// These bots build real decks, and play no trial battles, which would make the
// generator costlier than the server.
constexpr std::array kPlayerBots = {"greedy", "tank", "dealer", "speed"};

CallKind KindOfMove(v1::Move move) {
  if (move == v1::MOVE_FIGHT_GHOST) return CallKind::kPvpStep;
  if (move == v1::MOVE_FIGHT_MONSTER) return CallKind::kPveStep;
  return CallKind::kOtherStep;
}

}  // namespace

StepMaker::StepMaker(std::shared_ptr<const run::Rulebook> rules, int ghosts,
                     uint64_t seed)
    : rules_(std::move(rules)),
      context_{random::Random(seed)},
      ghosts_(ghosts) {
  const std::vector<std::string> names(kPlayerBots.begin(), kPlayerBots.end());
  bots_ = run::MakeBots(names, *rules_).value();
}

void StepMaker::OfferGhosts(const Decks& decks) {
  ghosts_.Fill(decks, rules_->economy().days(), random());
}

v1::RunChoice StepMaker::Choose(const v1::RunState& state) {
  const run::Bot& bot = *bots_[state.seed() % bots_.size()];
  return bot.Choose(state.view(), context_).choice;
}

Request StepMaker::Start() {
  v1::StartRunRequest request;
  request.set_seed(random().Next());
  request.set_catalog_version(rules_->catalog().version());
  request.set_economy_version(rules_->catalog().economy_version());
  return {.kind = CallKind::kStartRun, .bytes = request.SerializeAsString()};
}

Request StepMaker::Apply(const v1::RunState& state,
                         const v1::RunChoice& choice) {
  v1::ApplyChoiceRequest request;
  *request.mutable_state() = state;
  *request.mutable_choice() = choice;
  Request step = {.kind = KindOfMove(choice.move()),
                  .bytes = request.SerializeAsString()};
  if (step.kind != CallKind::kPvpStep) return step;
  const int day = state.view().day();
  if (ghosts_.Of(day) == nullptr) {
    Decks own;
    own.Add(run::Snapshot(state.view()));
    OfferGhosts(own);
  }
  step.shared = ghosts_.Of(day);
  return step;
}

}  // namespace lanesim::load
