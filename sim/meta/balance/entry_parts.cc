#include "sim/meta/balance/entry_parts.h"

#include <map>
#include <string>
#include <utility>

namespace lanesim::meta {

catalog::Path PathOfEntry(const catalog::CatalogEntry& entry) {
  return {{v1::Catalog::descriptor()->FindFieldByName(
               catalog::ListName(entry.kind)),
           entry.index}};
}

std::vector<EntryPart> PartsOfEntries(const v1::Catalog& catalog) {
  const std::vector<catalog::CatalogEntry> entries = catalog::Entries(catalog);
  std::map<std::pair<v1::EntryKind, std::string>, catalog::Path> paths;
  for (const catalog::CatalogEntry& entry : entries)
    paths[{entry.kind, entry.id}] = PathOfEntry(entry);
  std::vector<EntryPart> parts;
  for (const catalog::CatalogEntry& entry : entries) {
    for (const v1::Ability* ability : entry.abilities) {
      for (const v1::Effect& effect : ability->effects()) {
        if (effect.action() == v1::ACTION_STATUS) {
          parts.push_back({PathOfEntry(entry),
                           paths[{v1::ENTRY_KIND_STATUS, effect.status()}]});
        } else if (effect.action() == v1::ACTION_SUMMON) {
          parts.push_back({PathOfEntry(entry),
                           paths[{v1::ENTRY_KIND_UNIT, effect.unit()}]});
        }
      }
    }
  }
  return parts;
}

}  // namespace lanesim::meta
