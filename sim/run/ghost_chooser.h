// Picks a PvP opponent from a backend's candidates, and says why it passed over
// each of the others.
//
//   GhostChooser chooser(rules, state);
//   for (const v1::Deck& deck : candidates) chooser.Add(deck);
//   const v1::GhostChoice choice = std::move(chooser).Choose();
//
// The choice is the one that Apply (run.h) makes among the legal candidates, so
// the caller need give Apply only the chosen one.

#ifndef LANESIM_SIM_RUN_GHOST_CHOOSER_H_
#define LANESIM_SIM_RUN_GHOST_CHOOSER_H_

#include <cstdint>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/run.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "sim/catalog/deck_view.h"
#include "sim/run/battles.h"
#include "sim/run/rulebook.h"

namespace lanesim::run {

// `rules` and `state` must outlive the chooser. Not thread-safe.
class GhostChooser {
 public:
  GhostChooser(const Rulebook& rules, const v1::RunState& state)
      : rules_(rules), state_(state) {}

  // These take the next candidate, and keep no reference to it.
  void Add(const v1::Deck& deck);
  void Add(const catalog::DeckView& deck);

  v1::GhostChoice Choose() &&;

 private:
  template <typename Deck>
  void Classify(const Deck& deck);

  const Rulebook& rules_;
  const v1::RunState& state_;
  int32_t added_ = 0;
  // The legal candidates of the day, without their decks, and the index of
  // each among all the candidates.
  std::vector<Ghost> legal_;
  std::vector<int32_t> legal_indexes_;
  v1::GhostChoice choice_;
};

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_GHOST_CHOOSER_H_
