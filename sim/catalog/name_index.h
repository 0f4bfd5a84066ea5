// Finds catalog entries by what a person types: the id, the English name or the
// Korean name. Letter case, accents, spaces, `_` and `-` make no difference,
// but an exact id wins over the names of other entries.
//
//   const NameIndex names(catalog);
//   names.FindId(v1::ENTRY_KIND_UNIT, "Der Freischütz")  ->  "der_freischutz"

#ifndef LANESIM_SIM_CATALOG_NAME_INDEX_H_
#define LANESIM_SIM_CATALOG_NAME_INDEX_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/entries.h"

namespace lanesim::catalog {

// The catalog must outlive the index, which is immutable and thread-safe.
// Errors are InvalidArgument, and suggest the nearest name.
class NameIndex {
 public:
  // As the `kind` of a look-up, this stands for entries of any kind.
  static constexpr v1::EntryKind kAnyKind = v1::ENTRY_KIND_UNSPECIFIED;

  explicit NameIndex(const v1::Catalog& catalog)
      : NameIndex(Entries(catalog)) {}
  // Indexes only the given entries.
  explicit NameIndex(std::vector<CatalogEntry> entries);

  const std::vector<CatalogEntry>& entries() const { return entries_; }

  // Returns the entries of `kind` that are called `name`, in their order.
  std::vector<const CatalogEntry*> Matches(v1::EntryKind kind,
                                           std::string_view name) const;

  // Returns the id of the entry of `kind` called `name`. If several match, one
  // whose id is `name` in lower case wins, or else the error lists their ids.
  absl::StatusOr<std::string> FindId(v1::EntryKind kind,
                                     std::string_view name) const;

  // Returns the entries, at least one, that `query` selects. A query is a name
  // ("boss"), a kind ("unit" or "units"), or both ("units.boss").
  absl::StatusOr<std::vector<CatalogEntry>> Select(
      std::string_view query) const;

  bool Has(v1::EntryKind kind, std::string_view name) const {
    return !Matches(kind, name).empty();
  }
  // Returns whether `name` is at most one typo away from a name of `kind`.
  bool HasSimilar(v1::EntryKind kind, std::string_view name) const;

 private:
  // Returns the entries of the kind that `word` names, if it names one.
  std::vector<const CatalogEntry*> OfKindNamed(std::string_view word) const;
  // Returns a suggestion to append to an error about `name`, or "" for none.
  std::string DidYouMean(v1::EntryKind kind, std::string_view name) const;

  std::vector<CatalogEntry> entries_;
  // Maps each folded id and name to indexes of `entries_`.
  absl::flat_hash_map<std::string, std::vector<size_t>> by_name_;
};

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_NAME_INDEX_H_
