// Finds the statuses and the summons that entries bring into a battle. A
// designer thinks of their numbers as the entry's own. All functions are
// thread-safe.

#ifndef LANESIM_SIM_META_BALANCE_ENTRY_PARTS_H_
#define LANESIM_SIM_META_BALANCE_ENTRY_PARTS_H_

#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/path.h"

namespace lanesim::meta {

// Both are paths of whole entries.
struct EntryPart {
  catalog::Path owner;
  catalog::Path part;
};

catalog::Path PathOfEntry(const catalog::CatalogEntry& entry);

// `catalog` must have passed its check.
std::vector<EntryPart> PartsOfEntries(const v1::Catalog& catalog);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_ENTRY_PARTS_H_
