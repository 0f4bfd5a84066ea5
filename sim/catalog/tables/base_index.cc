#include "sim/catalog/tables/base_index.h"

#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/path.h"

namespace lanesim::tables {

void BaseIndex::Add(const v1::Catalog& base) {
  for (const TableSchema& kind : GetWorkbookSchema().tables) {
    if (kind.row_kind != TableSchema::RowKind::kEntries ||
        AbilitiesOf(kind) == nullptr) {
      continue;
    }
    int index = 0;
    for (const std::string_view id : catalog::ElementIds(base, *kind.list)) {
      ids_[{&kind, ""}].emplace(id);
      const auto& entry = v1::Catalog::GetReflection()->GetRepeatedMessage(
          base, kind.list, index++);
      for (const std::string_view ability :
           catalog::ElementIds(entry, *AbilitiesOf(kind))) {
        ids_[{&kind, std::string(id)}].emplace(ability);
      }
    }
  }
}

bool BaseIndex::ExpectDefined(const BaseReference& reference,
                              TableFaults& faults) {
  const bool of_entry = reference.ability.empty();
  const Owner owner = {reference.kind, of_entry ? "" : reference.entry};
  const std::string& id = of_entry ? reference.entry : reference.ability;
  const std::set<std::string>& ids = ids_[owner];
  if (ids.contains(id)) return true;
  if (reported_.contains(owner)) return false;
  if (of_entry) reported_.emplace(reference.kind, id);
  std::vector<std::string_view> known;
  if (!faults.full()) known.assign(ids.begin(), ids.end());
  faults.Add(reference.location,
             absl::StrCat("neither these tables nor their base have the ",
                          of_entry ? reference.kind->noun : "ability", " ",
                          text::Quote(id), text::DidYouMean(id, known)));
  return false;
}

}  // namespace lanesim::tables
