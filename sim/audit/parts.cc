#include "sim/audit/parts.h"

#include <algorithm>
#include <string>
#include <vector>

#include "sim/catalog/entries.h"

namespace lanesim::audit {

std::string EntryPart::Name() const {
  switch (type) {
    case Type::kAbility:
      return ability->id();
    case Type::kStats:
      return "(stats)";
    case Type::kPool:
      return "(energy)";
    case Type::kCopyLimits:
      return "(max_copies)";
    case Type::kExtraTime:
      return "(extra_time_ms)";
    case Type::kModifiers:
      return "(modifiers)";
    case Type::kTick:
      return "(tick)";
    case Type::kMark:
      return "(mark)";
    case Type::kNothing:
      break;
  }
  return "";
}

std::vector<catalog::CatalogEntry> BattleEntriesOf(
    const catalog::Catalog& catalog) {
  std::vector<catalog::CatalogEntry> entries =
      catalog::Entries(catalog.proto());
  std::erase_if(entries, [](const catalog::CatalogEntry& entry) {
    return !catalog::ActsInBattles(entry.kind);
  });
  const auto statuses = std::ranges::stable_partition(
      entries, [](const catalog::CatalogEntry& entry) {
        return entry.kind != v1::ENTRY_KIND_STATUS;
      });
  for (catalog::CatalogEntry& status : statuses)
    status.index = catalog.ids().statuses.Find(status.id);
  return entries;
}

std::vector<EntryPart> PartsOf(const catalog::CatalogEntry& entry) {
  using enum EntryPart::Type;
  std::vector<EntryPart> parts;
  parts.reserve(entry.abilities.size());
  for (const v1::Ability* ability : entry.abilities)
    parts.push_back({&entry, kAbility, ability});
  const auto add_if = [&](bool has, EntryPart::Type type) {
    if (has) parts.push_back({&entry, type});
  };
  if (entry.kind == v1::ENTRY_KIND_UNIT) {
    add_if(parts.empty(), kStats);
    add_if(entry.As<v1::Unit>().energy().ByteSizeLong() > 0, kPool);
  } else if (entry.kind == v1::ENTRY_KIND_TERRAIN) {
    add_if(entry.As<v1::Terrain>().extra_time_ms() > 0, kExtraTime);
  } else if (entry.kind == v1::ENTRY_KIND_STATUS) {
    add_if(entry.As<v1::Status>().modifiers().ByteSizeLong() > 0, kModifiers);
    add_if(entry.As<v1::Status>().tick().every_ms() > 0, kTick);
    add_if(parts.empty(), kMark);
  }
  add_if(std::ranges::any_of(entry.abilities,
                             [&](const v1::Ability* ability) {
                               return CopyLimitOf(entry, *ability) > 0;
                             }),
         kCopyLimits);
  add_if(parts.empty(), kNothing);
  return parts;
}

int CopyLimitOf(const catalog::CatalogEntry& entry,
                const v1::Ability& ability) {
  const int own = ability.max_copies();
  const int whole = entry.kind == v1::ENTRY_KIND_ARTIFACT
                        ? entry.As<v1::Artifact>().max_copies()
                        : 0;
  return own > 0 && whole > 0 ? std::min(own, whole) : std::max(own, whole);
}

const v1::Status& StatusNamed(const v1::Catalog& catalog,
                              const std::string& id) {
  return *std::ranges::find(catalog.statuses(), id, &v1::Status::id);
}

std::vector<const v1::Modifiers*> ModifiersOf(const v1::Catalog& catalog,
                                              const EntryPart& part) {
  if (part.type == EntryPart::Type::kModifiers)
    return {&part.entry->As<v1::Status>().modifiers()};
  if (part.ability == nullptr) return {};
  std::vector<const v1::Modifiers*> all = {&part.ability->passive()};
  for (const v1::Effect& effect : part.ability->effects()) {
    if (effect.action() == v1::ACTION_STATUS)
      all.push_back(&StatusNamed(catalog, effect.status()).modifiers());
  }
  return all;
}

}  // namespace lanesim::audit
