// What the rows of an overlay belong to, but leave to its base. Without a check
// of these, a misspelled id would add an entry in silence.
//
// Not thread-safe.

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
  // The first cell that names it.
  CellLocation location;
  const TableSchema* kind = nullptr;
  std::string entry;
  // Empty for the entry itself.
  std::string ability;
};

// The ids in a chain of bases.
class BaseIndex {
 public:
  void Add(const v1::Catalog& base);

  // Returns whether the bases have it, and reports it if not. An ability of an
  // entry that has been reported is not reported again.
  bool ExpectDefined(const BaseReference& reference, TableFaults& faults);

 private:
  // A kind and an entry's id. With no id, the kind itself.
  using Owner = std::pair<const TableSchema*, std::string>;

  std::map<Owner, std::set<std::string>> ids_;
  std::set<Owner> reported_;
};

}  // namespace lanesim::tables

#endif  // LANESIM_SIM_CATALOG_TABLES_BASE_INDEX_H_
