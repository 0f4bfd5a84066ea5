// Checks the entries and abilities that an overlay's rows refer to, and that
// only its bases can define. Without this check, a misspelled id would silently
// add an entry. The index is not thread-safe.

#ifndef LANESIM_SIM_CATALOG_TABLES_BASE_INDEX_H_
#define LANESIM_SIM_CATALOG_TABLES_BASE_INDEX_H_

#include <map>
#include <set>
#include <string>
#include <utility>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/tables/schema.h"
#include "sim/catalog/tables/table_faults.h"

namespace lanesim::tables {

struct BaseReference {
  // The first cell that gives the id.
  CellLocation location;
  const TableSchema* kind = nullptr;
  std::string entry;
  // This is empty if the reference is to the entry itself.
  std::string ability;
};

// Holds the ids of the entries and abilities in a chain of bases.
class BaseIndex {
 public:
  void Add(const v1::Catalog& base);

  // Returns whether a base defines what `reference` names, and adds a fault if
  // not. It adds none for an ability whose entry has been reported.
  bool ExpectDefined(const BaseReference& reference, TableFaults& faults);

 private:
  // {kind, ""} is the key for the ids of that kind's entries, and {kind, entry}
  // is the key for the ids of that entry's abilities.
  using Owner = std::pair<const TableSchema*, std::string>;

  std::map<Owner, std::set<std::string>> ids_;
  std::set<Owner> reported_;
};

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_BASE_INDEX_H_
