#include "service/load/rehearsal.h"

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/run.pb.h"
#include "service/load/ghost_lists.h"
#include "service/load/step_maker.h"
#include "service/load/traffic.h"
#include "sim/base/status_macros.h"
#include "sim/run/battles.h"
#include "sim/run/choices.h"
#include "sim/run/run.h"

namespace lanesim::load {
namespace {

// The runs go day by day together, so that each meets the others' snapshots.
class Rehearsal {
 public:
  Rehearsal(int runs, StepMix mix, StepMaker& maker)
      : runs_(runs), mix_(mix), maker_(maker) {}

  absl::StatusOr<std::vector<Request>> Play() && {
    states_.reserve(runs_);
    for (size_t i = 0; i < runs_; ++i) {
      states_.push_back(run::Start(maker_.rules(), maker_.random().Next(), {}));
      if (mix_ == StepMix::kWholeRuns) Sample([&] { return maker_.Start(); });
    }
    while (!states_.empty()) {
      for (v1::RunState& state : states_) RETURN_IF_ERROR(PlayToPvp(state));
      std::erase_if(states_, IsOver);
      RETURN_IF_ERROR(FightEachOther());
    }
    maker_.random().Shuffle(sample_);
    return std::move(sample_);
  }

 private:
  static bool IsOver(const v1::RunState& state) {
    return state.view().phase() == v1::PHASE_OVER;
  }

  absl::Status PlayToPvp(v1::RunState& state) {
    while (!IsOver(state)) {
      const v1::RunChoice choice = maker_.Choose(state);
      if (choice.move() == v1::MOVE_FIGHT_GHOST) break;
      if (mix_ == StepMix::kWholeRuns)
        Sample([&] { return maker_.Apply(state, choice); });
      RETURN_IF_ERROR(run::Apply(maker_.rules(), choice, {}, state));
    }
    return absl::OkStatus();
  }

  absl::Status FightEachOther() {
    // A few opponents are enough here, and each fight looks through them all.
    constexpr size_t kOpponents = 64;
    Decks snapshots;
    std::vector<run::Ghost> opponents;
    opponents.reserve(kOpponents);
    for (const v1::RunState& state : states_) {
      v1::Deck& deck = *snapshots.Add() = run::Snapshot(state.view());
      deck.set_player(absl::StrCat("player-", snapshots.size()));
      if (opponents.size() < kOpponents)
        opponents.push_back({&deck, deck.day(), deck.wins()});
    }
    maker_.OfferGhosts(snapshots);
    const v1::RunChoice fight = run::Choice(v1::MOVE_FIGHT_GHOST);
    for (v1::RunState& state : states_) {
      Sample([&] { return maker_.Apply(state, fight); });
      RETURN_IF_ERROR(run::Apply(maker_.rules(), fight, opponents, state));
    }
    return absl::OkStatus();
  }

  // Gives every step the same chance to end up in the sample, and encodes only
  // those that enter it. This is reservoir sampling.
  void Sample(const auto& encode) {
    ++steps_;
    if (sample_.size() < runs_) {
      sample_.push_back(encode());
      return;
    }
    const size_t place = maker_.random().Next() % steps_;
    if (place < runs_) sample_[place] = encode();
  }

  const size_t runs_;
  const StepMix mix_;
  StepMaker& maker_;
  // The runs that are not over.
  std::vector<v1::RunState> states_;
  size_t steps_ = 0;
  std::vector<Request> sample_;
};

}  // namespace

absl::StatusOr<std::vector<Request>> Rehearse(int runs, StepMix mix,
                                              StepMaker& maker) {
  return Rehearsal(runs, mix, maker).Play();
}

}  // namespace lanesim::load
