// Remembers which row each part of an imported catalog came from.
//
// The grids that it is told of must outlive it. Look-ups are thread-safe.

#ifndef LANESIM_SIM_CATALOG_TABLES_SOURCE_MAP_H_
#define LANESIM_SIM_CATALOG_TABLES_SOURCE_MAP_H_

#include <cstddef>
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
  // The one cell that gives it, or kAll for a message that has the whole row.
  int column = CellLocation::kAll;
};

class SourceMap {
 public:
  // `source` also stands for whatever holds `path` and has no source yet.
  void Add(const catalog::Path& path, const SourceCell& source);
  // Says that the value at `path` is missing because of a reported fault.
  void MarkUnread(catalog::Path path) { unread_.push_back(std::move(path)); }
  // Says that some `list` is missing an element for that reason.
  void MarkListIncomplete(const google::protobuf::FieldDescriptor* list);

  // These two are as in catalog::Draft.
  std::string PlaceOf(const catalog::Path& path) const;
  bool Gives(const catalog::Path& path) const;

  // Whether a fault of the catalog at `path` may only follow from what is
  // spoiled.
  bool IsSecondaryFault(const catalog::Path& path) const;

 private:
  // Field numbers and indexes.
  using PathKey = std::vector<std::pair<int, int>>;

  struct Found {
    const SourceCell* source = nullptr;
    // The steps of the path past the source's own.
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
