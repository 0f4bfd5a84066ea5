#include "sim/audit/control.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "sim/engine/limits.h"

namespace lanesim::audit {
namespace {

// `entry` must not be a status.
auto& CompiledEntry(auto& content, const catalog::CatalogEntry& entry) {
  switch (entry.kind) {
    case v1::ENTRY_KIND_UNIT:
      return content.units[entry.index].entry;
    case v1::ENTRY_KIND_EQUIPMENT:
      return content.equipment[entry.index];
    case v1::ENTRY_KIND_ARTIFACT:
      return content.artifacts[entry.index];
    case v1::ENTRY_KIND_SYNERGY:
      return content.synergies[entry.index];
    case v1::ENTRY_KIND_TERRAIN:
      return content.terrain[entry.index].entry;
    case v1::ENTRY_KIND_PERK:
      return content.perks[entry.index].levels.front();
    default:
      return content.orders[entry.index].entry;
  }
}

// The engine lists an entry's passives apart from its other abilities.
size_t CompiledIndex(const EntryPart& part) {
  const auto& abilities = part.entry->abilities;
  return std::count_if(
      abilities.begin(), std::ranges::find(abilities, part.ability),
      [&](const v1::Ability* other) {
        return other->has_passive() == part.ability->has_passive();
      });
}

void ForEachEffect(engine::Content& content, auto visit) {
  const auto visit_entry = [&](engine::AbilitySet& entry) {
    for (engine::Ability& ability : entry.abilities)
      std::ranges::for_each(ability.effects, visit);
  };
  std::ranges::for_each(content.units, visit_entry, &engine::UnitKind::entry);
  std::ranges::for_each(content.equipment, visit_entry);
  std::ranges::for_each(content.artifacts, visit_entry);
  std::ranges::for_each(content.synergies, visit_entry);
  for (engine::Perk& perk : content.perks) visit_entry(perk.levels.front());
  std::ranges::for_each(content.terrain, visit_entry, &engine::Terrain::entry);
  std::ranges::for_each(content.orders, visit_entry, &engine::Order::entry);
}

void LiftCopyLimits(engine::AbilitySet& entry) {
  entry.max_copies = engine::kUnlimited;
  for (engine::Passive& passive : entry.passives)
    passive.max_copies = engine::kUnlimited;
  for (engine::Ability& ability : entry.abilities)
    ability.max_copies = engine::kUnlimited;
}

}  // namespace

ControlCatalog::ControlCatalog(const engine::Content& original)
    : original_(original) {
  Reset();
}

void ControlCatalog::Reset() {
  content_ = original_;
  // A neutralised effect applies this blank status in place of its own.
  if (content_.statuses.size() < engine::kMaxStatuses)
    content_.statuses.emplace_back();
}

// Copying everything each time would make a large catalog's audit quadratic.
void ControlCatalog::Restore(const catalog::CatalogEntry& entry) {
  if (entry.kind == v1::ENTRY_KIND_STATUS) {
    Reset();
  } else if (entry.kind == v1::ENTRY_KIND_UNIT) {
    content_.units[entry.index] = original_.units[entry.index];
  } else if (entry.kind == v1::ENTRY_KIND_TERRAIN) {
    content_.terrain[entry.index] = original_.terrain[entry.index];
  } else {
    CompiledEntry(content_, entry) = CompiledEntry(original_, entry);
  }
}

void ControlCatalog::Neutralise(const EntryPart& part) {
  if (changed_ != nullptr) Restore(*changed_);
  changed_ = part.entry;
  const int32_t index = part.entry->index;
  switch (part.type) {
    case EntryPart::Type::kAbility:
      if (engine::AbilitySet& entry = CompiledEntry(content_, *part.entry);
          part.ability->has_passive()) {
        entry.passives[CompiledIndex(part)].modifiers = {};
      } else {
        for (engine::Effect& effect :
             entry.abilities[CompiledIndex(part)].effects)
          NeutraliseEffect(effect);
      }
      break;
    case EntryPart::Type::kStats:
      content_.units[index].listed.hp = 1;
      content_.units[index].listed.attack = 0;
      break;
    case EntryPart::Type::kPool:
      content_.units[index].energy.reset();
      break;
    case EntryPart::Type::kCopyLimits:
      LiftCopyLimits(CompiledEntry(content_, *part.entry));
      break;
    case EntryPart::Type::kExtraTime:
      content_.terrain[index].extra_time_ms = 0;
      break;
    case EntryPart::Type::kModifiers:
      content_.statuses[index].modifiers = {};
      break;
    case EntryPart::Type::kTick: {
      engine::Status& status = content_.statuses[index];
      status.tick_damage = status.tick_damage_max_hp_pct = status.tick_heal = 0;
      break;
    }
    case EntryPart::Type::kMark:
      NeutraliseAppliers(index);
      break;
    case EntryPart::Type::kNothing:
      break;
  }
}

void ControlCatalog::NeutraliseEffect(engine::Effect& effect) const {
  using enum engine::Action;
  engine::Effect idle = {
      .action = engine::IsDebuff(effect.action) ? kFreeze : kHeal,
      .to = effect.to,
      .times = effect.times,
      .share_pct = effect.share_pct,
      .once_per_energy = effect.once_per_energy};
  if (effect.action == kStatus &&
      content_.statuses.size() > original_.statuses.size()) {
    idle.action = kStatus;
    idle.status = static_cast<int32_t>(original_.statuses.size());
  }
  // Selecting enemies keeps a summoning timer in the skill phase.
  if (effect.action == kSummon) idle.to = {engine::Who::kEnemies, {}};
  effect = idle;
}

void ControlCatalog::NeutraliseAppliers(int32_t status) {
  ForEachEffect(content_, [&](engine::Effect& effect) {
    if (effect.action == engine::Action::kStatus && effect.status == status)
      NeutraliseEffect(effect);
  });
}

const engine::Passive* CompiledPassive(const engine::Content& content,
                                       const EntryPart& part) {
  if (part.ability == nullptr || !part.ability->has_passive()) return nullptr;
  return &CompiledEntry(content, *part.entry).passives[CompiledIndex(part)];
}

const engine::Ability* CompiledAbility(const engine::Content& content,
                                       const EntryPart& part) {
  if (part.ability == nullptr || part.ability->has_passive()) return nullptr;
  return &CompiledEntry(content, *part.entry).abilities[CompiledIndex(part)];
}

}  // namespace lanesim::audit
