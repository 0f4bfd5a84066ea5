#include "sim/meta/matchup_list.h"

#include <memory>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/resolve.h"

namespace lanesim::meta {

int MatchupList::AddOriginal(const v1::Deck& deck) {
  decks_.push_back({static_cast<int>(originals_.size())});
  originals_.push_back(&deck);
  return deck_count() - 1;
}

int MatchupList::AddDeck(v1::Deck deck) {
  return AddOriginal(
      *owned_.emplace_back(std::make_unique<v1::Deck>(std::move(deck))));
}

int MatchupList::AddSharedDeck(const v1::Deck& deck) {
  const auto [place, is_new] = shared_.try_emplace(&deck);
  if (is_new) place->second = AddOriginal(deck);
  return place->second;
}

int MatchupList::AddVariant(int deck, absl::Span<const DeckChange> changes) {
  decks_.push_back({decks_[deck].original, static_cast<int>(changes_.size()),
                    static_cast<int>(changes.size())});
  changes_.insert(changes_.end(), changes.begin(), changes.end());
  return deck_count() - 1;
}

MatchupList MatchupList::Subset(
    absl::FunctionRef<bool(const Matchup&)> keeps) const {
  MatchupList subset;
  subset.decks_ = decks_;
  subset.changes_ = changes_;
  subset.originals_ = originals_;
  for (const Matchup& each : matchups_) {
    if (keeps(each)) subset.AddBattles(each.a, each.b, each.seed, each.battles);
  }
  return subset;
}

std::vector<int> MatchupList::DecksInUse() const {
  std::vector<char> in_use(decks_.size());
  for (const Matchup& matchup : matchups_)
    in_use[matchup.a] = in_use[matchup.b] = 1;
  std::vector<int> decks;
  for (int deck = 0; deck < deck_count(); ++deck) {
    if (in_use[deck] != 0) decks.push_back(deck);
  }
  return decks;
}

v1::BatchSimulateRequest MatchupList::ToRequest() const {
  v1::BatchSimulateRequest request;
  std::vector<int> places(decks_.size());
  for (const int index : DecksInUse()) {
    places[index] = request.decks_size();
    v1::Deck& deck = *request.add_decks() = Original(index);
    // These cannot affect a battle, and may be long or private.
    deck.clear_name();
    deck.clear_player();
    for (const DeckChange& change : ChangesOf(index)) Apply(change, deck);
  }
  for (const Matchup& listed : matchups_) {
    v1::Matchup& matchup = *request.add_matchups();
    matchup.set_deck_a(places[listed.a]);
    matchup.set_deck_b(places[listed.b]);
    matchup.set_seed(listed.seed);
    matchup.set_count(listed.battles);
  }
  return request;
}

absl::StatusOr<ResolvedDecks> ResolvedDecks::Create(
    const MatchupList& list, const catalog::Catalog& catalog) {
  ResolvedDecks decks(list);
  decks.originals_.reserve(list.originals_.size());
  for (const v1::Deck* message : list.originals_) {
    const auto deck = catalog::ResolveDeck(catalog, *message);
    if (!deck.ok()) {
      return text::WithinField(
          absl::StrCat("decks[", decks.originals_.size(), "]"), deck.status());
    }
    decks.originals_.push_back(*deck);
  }
  return decks;
}

engine::Deck ResolvedDecks::operator[](int deck) const {
  engine::Deck resolved = originals_[list_->decks_[deck].original];
  for (const DeckChange& change : list_->ChangesOf(deck))
    Apply(change, resolved);
  return resolved;
}

}  // namespace lanesim::meta
