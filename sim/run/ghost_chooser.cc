#include "sim/run/ghost_chooser.h"

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/fault_message.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/resolve.h"

namespace lanesim::run {

void GhostChooser::Add(const v1::Deck& deck) {
  const int32_t index = added_++;
  if (deck.day() != state_.view().day()) {
    choice_.add_other_day(index);
    return;
  }
  const absl::Status error =
      catalog::ResolveDeck(rules_.catalog(), deck).status();
  if (error.ok()) {
    legal_.push_back({.day = deck.day(), .wins = deck.wins()});
    legal_indexes_.push_back(index);
    return;
  }
  v1::DeckFault& fault = *choice_.add_illegal();
  fault.set_deck(index);
  text::WriteFault(
      text::WithinField(absl::StrCat("ghosts[", index, "]"), error), fault);
}

v1::GhostChoice GhostChooser::Choose() && {
  const GhostDraw draw = DrawGhost(rules_, state_, legal_);
  const int64_t wins = state_.view().wins();
  for (size_t i = 0; i < legal_.size(); ++i) {
    if (&legal_[i] == draw.ghost) {
      choice_.set_chosen(legal_indexes_[i]);
    } else if (std::abs(legal_[i].wins - wins) > draw.wins_apart) {
      choice_.add_wins_too_far(legal_indexes_[i]);
    } else {
      choice_.add_not_drawn(legal_indexes_[i]);
    }
  }
  return std::move(choice_);
}

}  // namespace lanesim::run
