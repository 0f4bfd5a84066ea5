// Remembers which row or cell each value of an imported catalog came from.
//
// The grids must outlive the map. Look-ups are thread-safe.

#ifndef LANESIM_SIM_CATALOG_TABLES_SOURCE_MAP_H_
#define LANESIM_SIM_CATALOG_TABLES_SOURCE_MAP_H_

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "sim/catalog/path.h"
#include "sim/catalog/tables/grid.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {

struct SourceCell {
  const Grid* grid = nullptr;
  int row = 0;
  // This is kAll for a message that takes up the whole row.
  int column = CellLocation::kAll;
};

class SourceMap {
 public:
  // Records the source of `path`, and of each enclosing field that has none.
  void Add(const catalog::Path& path, const SourceCell& source);
  // Records that the value at `path` is missing because of a reported fault.
  void MarkUnread(catalog::Path path) { unread_.push_back(std::move(path)); }
  // Records that a reported fault kept an element out of a list in this field.
  void MarkListIncomplete(const google::protobuf::FieldDescriptor* list);

  // These two implement `place_of` and `gives` of catalog::Draft.
  std::string PlaceOf(const catalog::Path& path) const;
  bool Gives(const catalog::Path& path) const;

  // Returns whether a fault at `path` may be a mere consequence of a value or
  // an element that has been marked as missing.
  bool IsSecondaryFault(const catalog::Path& path) const;

 private:
  // A path as pairs of a field number and an index, which can be ordered.
  using PathKey = std::vector<std::pair<int, int>>;

  struct Found {
    const SourceCell* source = nullptr;
    // The steps of the path that lie beyond the source's own path.
    catalog::Path rest;
  };

  static PathKey KeyOf(const catalog::Path& path);
  Found Find(const catalog::Path& path) const;

  std::map<PathKey, SourceCell> sources_;
  std::vector<catalog::Path> unread_;
  FieldList incomplete_lists_;
};

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_SOURCE_MAP_H_
