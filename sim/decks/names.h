// Finds catalog entries by what a person calls them: the id, the English name
// or the Korean name. Letter case, accents, spaces, `_` and `-` are free.

#ifndef LANESIM_SIM_DECKS_NAMES_H_
#define LANESIM_SIM_DECKS_NAMES_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::decks {

// The bytes of the space that `text` opens with, or 0. Text that was pasted or
// typed in Korean has more kinds of space than ASCII does.
size_t LeadingSpace(std::string_view text);

// What is left of a name once all that is free has been taken out of it.
std::u32string FoldName(std::string_view name);

// As text::DidYouMean, but a name that contains `name` comes first.
std::string DidYouMeanName(std::string_view name,
                           const std::vector<std::string_view>& known);

// `catalog` must outlive it. Immutable, so any number of threads may share one.
class NameIndex {
 public:
  explicit NameIndex(const v1::Catalog& catalog);

  // The id of the entry, of any kind but a status, that is called
  // `name`. An id wins over the names of other entries. InvalidArgument lists
  // the entries if several fit, and gives the nearest name if none does.
  absl::StatusOr<std::string> Find(v1::EntryKind kind,
                                   std::string_view name) const;

  // Whether at least one entry is called `name`.
  bool Has(v1::EntryKind kind, std::string_view name) const;
  // Whether `name` could be an entry's name with a slip of the keys in it.
  bool HasSimilar(v1::EntryKind kind, std::string_view name) const;

 private:
  struct Entry {
    v1::EntryKind kind;
    // The id, and then the names that it has.
    std::vector<std::string_view> spellings;
  };

  // The entries of any kind that are called `name`, in the catalog's order.
  std::vector<const Entry*> Called(std::string_view name) const;
  std::string Unknown(v1::EntryKind kind, std::string_view name) const;

  std::vector<Entry> entries_;
  // From a folded name to indexes of `entries_`.
  absl::flat_hash_map<std::u32string, std::vector<size_t>> by_name_;
};

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_NAMES_H_
