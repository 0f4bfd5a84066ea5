#include "sim/catalog/ids.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/catalog/placements.h"

namespace lanesim::catalog {
namespace {

template <typename Entries>
void AddInOrder(const Entries& entries, IdTable& table) {
  for (int i = 0; i < entries.size(); ++i) table.Add(entries[i].id(), i);
}

}  // namespace

bool IsWellFormedId(std::string_view id) {
  return !id.empty() && std::ranges::all_of(id, [](unsigned char c) {
    return absl::ascii_islower(c) || absl::ascii_isdigit(c) || c == '_';
  });
}

void IdTable::Add(const std::string& id, int32_t index) {
  if (indexes_.try_emplace(id, index).second) ids_.push_back(id);
}

std::string IdTable::Unknown(std::string_view id) const {
  return absl::StrCat(
      "unknown ", noun_, " ", text::Quote(id),
      ids_.empty() ? "; the catalog has none" : text::DidYouMean(id, ids_));
}

Ids::Ids(const v1::Catalog& catalog) {
  std::vector<const v1::Status*> sorted(catalog.statuses().pointer_begin(),
                                        catalog.statuses().pointer_end());
  std::ranges::sort(sorted, {}, &v1::Status::id);
  int32_t rank = 0;
  for (const v1::Status* status : sorted) statuses.Add(status->id(), rank++);

  for (int i = 0; i < catalog.equipment_size(); ++i) {
    const v1::Equipment& item = catalog.equipment(i);
    if (item.slot() >= v1::SLOT_WEAPON && item.slot() <= v1::SLOT_ACCESSORY)
      equipment[SlotIndexOf(item)].Add(item.id(), i);
  }
  AddInOrder(catalog.units(), units);
  AddInOrder(catalog.artifacts(), artifacts);
  AddInOrder(catalog.synergies(), synergies);
  AddInOrder(catalog.terrain(), terrain);
  AddInOrder(catalog.orders(), orders);
  AddInOrder(catalog.perks(), perks);
  AddInOrder(catalog.monsters(), monsters);
  AddInOrder(catalog.quests(), quests);
}

}  // namespace lanesim::catalog
