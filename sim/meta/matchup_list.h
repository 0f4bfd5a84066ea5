// Lists the decks and the battles that a study wants played together.
//
//   MatchupList list;
//   const int deck = list.AddSharedDeck(a), opponent = list.AddSharedDeck(b);
//   list.AddBattles(deck, opponent, seed);
//   list.AddBattles(list.AddVariant(deck, {change}), opponent, seed);

#ifndef LANESIM_SIM_META_MATCHUP_LIST_H_
#define LANESIM_SIM_META_MATCHUP_LIST_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/inputs.h"
#include "sim/meta/deck_change.h"

namespace lanesim::meta {

// Only the const methods are thread-safe.
class MatchupList {
 public:
  struct Matchup {
    int a = 0;
    int b = 0;
    uint64_t seed = 0;
    // The battles' place among those of the whole list.
    int first_battle = 0;
    int battles = 0;
  };

  // These three add a deck, and return its index for the matchups.
  int AddDeck(v1::Deck deck);
  // This adds each deck only once, going by its address. The deck must outlive
  // the list, and must not change.
  int AddSharedDeck(const v1::Deck& deck);
  // `deck` must not be a variant itself, and the changes, which apply in their
  // order, must leave it legal.
  int AddVariant(int deck, absl::Span<const DeckChange> changes);

  // Adds `count` battles between the decks `a` and `b`, on consecutive seeds
  // that start at `seed`.
  void AddBattles(int a, int b, uint64_t seed, int count = 1) {
    matchups_.push_back({a, b, seed, battles_, count});
    battles_ += count;
  }
  // Adds `pairs` pairs of battles in the same way. `seed` must be even.
  void AddMatchup(int a, int b, uint64_t seed, int pairs = 1) {
    AddBattles(a, b, seed, 2 * pairs);
  }
  // Returns a list with the same decks, and only the matchups that `keeps`
  // accepts. This list must outlive it.
  MatchupList Subset(absl::FunctionRef<bool(const Matchup&)> keeps) const;

  int deck_count() const { return static_cast<int>(decks_.size()); }
  std::span<const Matchup> matchups() const { return matchups_; }
  int battles() const { return battles_; }
  // Returns the deck as it was added or, for a variant, before its changes.
  const v1::Deck& Original(int deck) const {
    return *originals_[decks_[deck].original];
  }
  // Returns the indexes of the decks that have a matchup, in rising order.
  std::vector<int> DecksInUse() const;

  // Returns a request that has only the matchups and the decks in use.
  v1::BatchSimulateRequest ToRequest() const;

 private:
  friend class ResolvedDecks;

  struct ListedDeck {
    // An index into originals_.
    int original = 0;
    // A variant has a range of changes_.
    int first_change = 0;
    int changes = 0;
  };

  int AddOriginal(const v1::Deck& deck);
  std::span<const DeckChange> ChangesOf(int deck) const {
    return std::span(changes_).subspan(decks_[deck].first_change,
                                       decks_[deck].changes);
  }

  std::vector<ListedDeck> decks_;
  std::vector<DeckChange> changes_;
  std::vector<const v1::Deck*> originals_;
  std::vector<std::unique_ptr<v1::Deck>> owned_;
  absl::flat_hash_map<const v1::Deck*, int> shared_;
  std::vector<Matchup> matchups_;
  int battles_ = 0;
};

// Gives the decks of a list as engine data. The list must outlive it.
// Thread-safe.
class ResolvedDecks {
 public:
  // Returns InvalidArgument if a deck is not legal in the catalog.
  static absl::StatusOr<ResolvedDecks> Create(const MatchupList& list,
                                              const catalog::Catalog& catalog);

  engine::Deck operator[](int deck) const;

 private:
  explicit ResolvedDecks(const MatchupList& list) : list_(&list) {}

  const MatchupList* list_;
  std::vector<engine::Deck> originals_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_MATCHUP_LIST_H_
