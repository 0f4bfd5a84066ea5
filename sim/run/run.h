// Plays a run as a pure state machine: a state and a choice give the next
// state.
//
//   v1::RunState state = Start(rules, seed, terms);
//   while (state.view().phase() != v1::PHASE_OVER)
//     Apply(rules, ListChoices(rules, state.view()).front(), ghosts, state);
//
// A state from outside must pass CheckState first. All functions are
// thread-safe.

#ifndef LANESIM_SIM_RUN_RUN_H_
#define LANESIM_SIM_RUN_RUN_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/run.pb.h"
#include "sim/batch/sink.h"
#include "sim/run/battles.h"
#include "sim/run/news.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// This is the format version of saved run states and run logs.
inline constexpr uint32_t kRunFormat = 1;

// Names the observers of a call, either of which may be null. `listener` is
// told of each event, and each battle is added to `battles`.
struct Audience {
  Listener* listener = nullptr;
  batch::Totals* battles = nullptr;
};

// `terms` must pass CheckTerms.
v1::RunState Start(const Rulebook& rules, uint64_t seed,
                   const v1::RunTerms& terms, Audience audience = {});

// Plays `choice`, and goes on until the run needs another. A PvP battle draws
// its opponent from `ghosts`. An illegal choice returns InvalidArgument, and
// leaves `state` unchanged.
absl::Status Apply(const Rulebook& rules, const v1::RunChoice& choice,
                   std::span<const Ghost> ghosts, v1::RunState& state,
                   Audience audience = {});

// Returns a ghost for each legal deck, or fewer if its fiber is asked to stop.
// `decks` must outlive the ghosts.
std::vector<Ghost> LegalGhosts(
    const Rulebook& rules,
    const google::protobuf::RepeatedPtrField<v1::Deck>& decks);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_RUN_H_
