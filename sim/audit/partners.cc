#include "sim/audit/partners.h"

#include <array>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "sim/audit/mechanics.h"
#include "sim/catalog/actions.h"

namespace lanesim::audit {
namespace {

// The first mechanic of each pair does nothing without the second. The partners
// of actions are in sim/catalog/actions.cc.
constexpr auto kNeededMechanics =
    std::to_array<std::pair<const char*, const char*>>({
        {kAnyCost, kPoolMechanic},
        {kAnyCost, kAnyEnergySource},
        {kAnyEnergyModifier, kAnyCost},
        {kPoolMechanic, kAnyEnergySource},
        {kPoolMechanic, "action.steal_energy"},
        {"filter.interval_at_most_ms", "modifier.interval_ms"},
        {"filter.interval_at_most_ms", "modifier.interval_pct"},
        {"modifier.cooldown_pct", "trigger.timer"},
        {"modifier.skill_repeats", "trigger.timer"},
        {"modifier.true_damage", "modifier.defense"},
        {"trigger.ally_cast", kAnyCost},
        {"trigger.ally_skill", "trigger.timer"},
        {"trigger.enemy_cast", kAnyCost},
        {"trigger.status_applied", "action.status"},
        {"who.lane_behind", kAnyReach},
    });

std::set<std::string> FamiliesOf(const std::string& mechanic) {
  if (mechanic == "ability.energy_cost" ||
      mechanic == "ability.spends_all_energy")
    return {kAnyCost};
  if (mechanic == kPoolMechanic) return {kAnyEnergyModifier};
  if (mechanic.starts_with("modifier.energy_"))
    return {kAnyEnergyModifier, kAnyEnergySource};
  if (mechanic == "action.give_energy" || mechanic == "action.steal_energy" ||
      mechanic == "action.free_cast")
    return {kAnyEnergySource};
  if (mechanic == "modifier.area" || mechanic == "modifier.back_first" ||
      mechanic == "modifier.pierce_pct" || mechanic == "modifier.splash_pct" ||
      mechanic == "action.damage")
    return {kAnyReach};
  return {};
}

// Most totals are clamped at 0, so a negative modifier needs a positive one.
std::vector<std::string> NegativeModifiers(const v1::Modifiers& modifiers) {
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  v1::Modifiers::GetReflection()->ListFields(modifiers, &fields);
  std::vector<std::string> mechanics;
  for (const auto* field : fields) {
    if (v1::Modifiers::GetReflection()->GetInt32(modifiers, field) < 0)
      mechanics.push_back(absl::StrCat("modifier.", field->name()));
  }
  return mechanics;
}

}  // namespace

std::set<std::string> MechanicsInPlay(const v1::Catalog& catalog,
                                      const EntryPart& part) {
  std::set<std::string> mechanics;
  if (part.ability != nullptr) mechanics = MechanicsOf(*part.ability);
  if (part.type == EntryPart::Type::kPool)
    mechanics = MechanicsOf(part.entry->As<v1::Unit>().energy());
  for (const v1::Modifiers* modifiers : ModifiersOf(catalog, part))
    mechanics.merge(MechanicsOf(*modifiers));
  std::set<std::string> families;
  for (const std::string& mechanic : mechanics)
    families.merge(FamiliesOf(mechanic));
  mechanics.merge(families);
  return mechanics;
}

std::vector<std::string> StatusesRead(const EntryPart& part) {
  if (part.ability == nullptr) return {};
  std::vector<std::string> statuses = {part.ability->status()};
  if (part.entry->kind == v1::ENTRY_KIND_ORDER)
    statuses.push_back(part.entry->As<v1::Order>().needs().filter().status());
  for (const v1::Effect& effect : part.ability->effects()) {
    statuses.insert(statuses.end(),
                    {effect.to().filter().status(), effect.per().status(),
                     effect.bonus().against().status()});
    if (effect.action() != v1::ACTION_STATUS)
      statuses.push_back(effect.status());
  }
  std::erase(statuses, "");
  return statuses;
}

PartnerIndex::PartnerIndex(const v1::Catalog& catalog,
                           const std::vector<catalog::CatalogEntry>& entries)
    : catalog_(catalog) {
  for (const catalog::CatalogEntry& entry : entries) {
    for (const EntryPart& part : PartsOf(entry)) {
      if (part.ability != nullptr || part.type == EntryPart::Type::kPool)
        Add(part);
    }
  }
}

void PartnerIndex::Add(const EntryPart& part) {
  all_.push_back(part);
  for (const std::string& mechanic : MechanicsInPlay(catalog_, part))
    groups_[mechanic].push_back(part);
  if (part.ability == nullptr) return;
  for (const std::string& status : StatusesRead(part))
    groups_["reads " + status].push_back(part);
  for (const v1::Effect& effect : part.ability->effects()) {
    if (effect.action() == v1::ACTION_STATUS)
      groups_["applies " + effect.status()].push_back(part);
  }
}

std::vector<PartnerIndex::Group> PartnerIndex::For(
    const EntryPart& part) const {
  std::vector<Group> groups;
  const std::set<std::string> mechanics = MechanicsInPlay(catalog_, part);
  for (const auto& [mechanic, needed] : kNeededMechanics) {
    if (mechanics.contains(mechanic)) groups.push_back(Using(needed));
  }
  for (const v1::Modifiers* modifiers : ModifiersOf(catalog_, part)) {
    for (const std::string& mechanic : NegativeModifiers(*modifiers))
      groups.push_back(Using(mechanic));
  }
  for (const std::string& status : StatusesRead(part))
    groups.push_back(Applying(status));
  if (part.type == EntryPart::Type::kTick)
    groups.push_back(Using("action.tick"));
  if (part.ability != nullptr) {
    for (const v1::Effect& effect : part.ability->effects()) {
      for (const char* needed : catalog::InfoOf(effect.action()).partners)
        groups.push_back(Using(needed));
      if (effect.action() == v1::ACTION_STATUS)
        groups.push_back(Reading(effect.status()));
    }
  }
  std::erase_if(groups, [](Group group) { return group.empty(); });
  return groups;
}

PartnerIndex::Group PartnerIndex::Using(const std::string& mechanic) const {
  const auto found = groups_.find(mechanic);
  return found == groups_.end() ? Group() : Group(found->second);
}

PartnerIndex::Group PartnerIndex::Applying(const std::string& status) const {
  return Using("applies " + status);
}

PartnerIndex::Group PartnerIndex::Reading(const std::string& status) const {
  return Using("reads " + status);
}

}  // namespace lanesim::audit
