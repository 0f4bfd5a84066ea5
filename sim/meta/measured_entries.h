// The catalog's entries that a deck can hold, each with its peers, and the
// variants of a deck that measure them.

#ifndef LANESIM_SIM_META_MEASURED_ENTRIES_H_
#define LANESIM_SIM_META_MEASURED_ENTRIES_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/estimate.pb.h"
#include "sim/describe/entries.h"
#include "sim/meta/peers.h"

namespace lanesim::meta {

struct MeasuredEntry {
  v1::EntryName Name() const;

  describe::Entry entry;
  // What could stand in its place, as indexes of subjects. A synergy has none.
  Peers peers;
};

// One copy of a subject in a deck.
struct Holding {
  int entry_index = 0;
  // The placement's number, or the index in the deck's list of that kind.
  int position = 0;
};

// `catalog` must outlive it. Immutable, so any number of threads may share one.
class MeasuredEntries {
 public:
  explicit MeasuredEntries(const v1::Catalog& catalog);

  int size() const { return static_cast<int>(entries_.size()); }
  const MeasuredEntry& operator[](int index) const { return entries_[index]; }

  // The catalog must have it.
  int IndexOf(v1::EntryKind kind, const std::string& id) const {
    return indexes_.at({kind, id});
  }

  // The one that describe::Find gives for `name`, or else InvalidArgument.
  absl::StatusOr<int> Find(const std::string& name) const;

  // Every copy that a legal deck lists, which leaves out synergies.
  std::vector<Holding> ListedIn(const v1::Deck& deck) const;

  // A unit goes with its equipment, and may leave the deck empty.
  v1::Deck Without(v1::Deck deck, Holding holding) const;

  // `holding.subject` put at that position. A unit takes over the stars, the
  // equipment and the bonuses that are there.
  v1::Deck With(v1::Deck deck, Holding holding) const;

 private:
  std::vector<MeasuredEntry> entries_;
  absl::flat_hash_map<std::pair<v1::EntryKind, std::string>, int> indexes_;
};

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_MEASURED_ENTRIES_H_
