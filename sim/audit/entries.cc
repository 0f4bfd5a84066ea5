#include "sim/audit/entries.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/describe/entries.h"

namespace lanesim::audit {
namespace {

void AddEntries(v1::EntryKind kind, const auto& messages,
                std::vector<Entry>& entries) {
  for (int32_t index = 0; const auto& message : messages) {
    Entry& entry =
        entries.emplace_back(Entry{kind, message.id(), index++, &message});
    for (const v1::Ability& ability : message.abilities())
      entry.abilities.push_back(&ability);
  }
}

}  // namespace

std::string Entry::Key() const { return describe::ListName(kind) + "." + id; }

std::string EntryPart::Name() const {
  switch (type) {
    case Type::kAbility:
      return ability->id();
    case Type::kStats:
      return "(stats)";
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

std::vector<Entry> EntriesOf(const catalog::Catalog& catalog) {
  const v1::Catalog& proto = catalog.proto();
  std::vector<Entry> entries;
  AddEntries(v1::ENTRY_KIND_UNIT, proto.units(), entries);
  AddEntries(v1::ENTRY_KIND_EQUIPMENT, proto.equipment(), entries);
  AddEntries(v1::ENTRY_KIND_ARTIFACT, proto.artifacts(), entries);
  AddEntries(v1::ENTRY_KIND_SYNERGY, proto.synergies(), entries);
  AddEntries(v1::ENTRY_KIND_TERRAIN, proto.terrain(), entries);
  AddEntries(v1::ENTRY_KIND_ORDER, proto.orders(), entries);
  AddEntries(v1::ENTRY_KIND_PERK, proto.perks(), entries);
  for (const v1::Status& status : proto.statuses()) {
    entries.push_back({v1::ENTRY_KIND_STATUS, status.id(),
                       catalog.ids().statuses.Find(status.id()), &status});
  }
  return entries;
}

std::vector<EntryPart> PartsOf(const Entry& entry) {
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
  } else if (entry.kind == v1::ENTRY_KIND_TERRAIN) {
    add_if(entry.As<v1::Terrain>().extra_time_ms() > 0, kExtraTime);
  } else if (entry.kind == v1::ENTRY_KIND_STATUS) {
    add_if(entry.As<v1::Status>().modifiers().ByteSizeLong() > 0, kModifiers);
    add_if(entry.As<v1::Status>().tick().every_ms() > 0, kTick);
    add_if(parts.empty(), kMark);
  }
  add_if(parts.empty(), kNothing);
  return parts;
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
