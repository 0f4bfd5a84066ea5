// Lists the catalog entries that a study measures, which are those that a deck
// can hold. It also makes the variants of a deck that measure one: the deck
// without the entry, and the deck with a peer in its place.

#ifndef LANESIM_SIM_META_MEASURED_ENTRIES_H_
#define LANESIM_SIM_META_MEASURED_ENTRIES_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/estimate.pb.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/name_index.h"
#include "sim/meta/deck_profile.h"
#include "sim/meta/peers.h"
#include "sim/meta/scales.h"

namespace lanesim::meta {

// Returns the names that a report shows for each entry. A missing name is
// filled in from the English one, or from the id. Entries of one kind that
// share a name are told apart by their ranks, as in "Standard Armor (rare)", or
// else by their ids.
std::vector<v1::EntryName> ReportedNames(
    const std::vector<catalog::CatalogEntry>& entries);

// Locates one copy of an entry in a deck.
struct Holding {
  int entry_index = 0;
  // For a unit or equipment this is the placement's number. Otherwise it is the
  // index in the deck's list of that kind.
  int position = 0;
};

// `catalog` must outlive the list. It is immutable, so threads may share one.
class MeasuredEntries {
 public:
  explicit MeasuredEntries(const v1::Catalog& catalog);

  int size() const { return static_cast<int>(peers_.size()); }
  const catalog::CatalogEntry& operator[](int index) const {
    return names_.entries()[index];
  }
  const v1::EntryName& NameOf(int index) const { return reported_[index]; }
  // Returns the entries that could replace it. Synergies and orders have none.
  const Peers& PeersOf(int index) const { return peers_[index]; }

  const std::vector<Scale>& scales() const { return scales_; }
  const Scale& ScaleOf(int index) const {
    return scales_[scale_numbers_[index]];
  }

  // The entry must be in the list.
  int IndexOf(v1::EntryKind kind, const std::string& id) const {
    return indexes_.at({kind, id});
  }

  // Returns the index of the entry that a user's `name` means, or
  // InvalidArgument if it fits none or several.
  absl::StatusOr<int> Find(const std::string& name) const;

  // Returns every copy that a legal deck lists. Synergies are not among them.
  std::vector<Holding> ListedIn(const v1::Deck& deck) const;

  // Returns those copies, and then the synergies that the deck sets off.
  std::vector<Holding> HeldBy(const v1::Deck& deck,
                              const DeckProfile& profile) const;

  // These return the deck without that copy, and the deck with entry
  // `holding.entry_index` put at `holding.position`, as DeckChange describes.
  v1::Deck Without(v1::Deck deck, Holding holding) const;
  v1::Deck With(v1::Deck deck, Holding holding) const;

 private:
  catalog::NameIndex names_;
  std::vector<v1::EntryName> reported_;
  std::vector<Peers> peers_;
  std::vector<Scale> scales_;
  // This maps an entry's index to that of its scale.
  std::vector<int> scale_numbers_;
  absl::flat_hash_map<std::pair<v1::EntryKind, std::string>, int> indexes_;
  // This maps the index of a synergy in the catalog to that of its entry.
  std::vector<int> synergies_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_MEASURED_ENTRIES_H_
