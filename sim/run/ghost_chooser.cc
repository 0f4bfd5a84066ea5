#include "sim/run/ghost_chooser.h"

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/utf8.h"
#include "sim/catalog/deck_faults.h"

namespace lanesim::run {

template <typename Deck>
void GhostChooser::Classify(const Deck& deck) {
  const int32_t index = added_++;
  if (deck.day() != state_.view().day()) {
    choice_.add_other_day(index);
    return;
  }
  std::optional<text::FieldFault> fault =
      catalog::FirstDeckFault(rules_.catalog(), deck);
  if (!fault.has_value()) {
    legal_.push_back({.day = deck.day(), .wins = deck.wins()});
    legal_indexes_.push_back(index);
    return;
  }
  // This bounds the response, however long the candidates' ids are.
  constexpr size_t kMaxValueBytes = 256;
  fault->path = absl::StrCat("ghosts[", index, "]", fault->path);
  v1::DeckFault& illegal = *choice_.add_illegal();
  illegal.set_deck(index);
  illegal.set_message(fault->ToString());
  illegal.set_reason(fault->reason);
  illegal.set_field(std::move(fault->path));
  illegal.set_value(
      std::string(text::CutToBytes(fault->value, kMaxValueBytes)));
}

void GhostChooser::Add(const v1::Deck& deck) { Classify(deck); }

void GhostChooser::Add(const catalog::DeckView& deck) { Classify(deck); }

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
