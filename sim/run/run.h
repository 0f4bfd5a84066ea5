// A run as a pure state machine: a state and a choice give the next state.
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

// Of states and of logs.
inline constexpr uint32_t kRunFormat = 1;

// Who is told what happens, and what the battles are added to. Both are
// optional.
struct Audience {
  Listener* listener = nullptr;
  batch::Totals* battles = nullptr;
};

// `terms` must pass CheckTerms.
v1::RunState Start(const Rulebook& rules, uint64_t seed,
                   const v1::RunTerms& terms, Audience audience = {});

// After an error, which is InvalidArgument, `state` is unchanged.
absl::Status Apply(const Rulebook& rules, const v1::RunChoice& choice,
                   std::span<const Ghost> ghosts, v1::RunState& state,
                   Audience audience = {});

// Those of `decks` that are legal, which must outlive them.
std::vector<Ghost> LegalGhosts(
    const Rulebook& rules,
    const google::protobuf::RepeatedPtrField<v1::Deck>& decks);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_RUN_H_
