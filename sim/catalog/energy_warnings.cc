#include "sim/catalog/energy_warnings.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/entries.h"

namespace lanesim::catalog {
namespace {

bool ChangesCapOrPrice(const v1::Modifiers& modifiers) {
  return modifiers.energy_max() != 0 || modifiers.energy_cost() != 0 ||
         modifiers.energy_cost_pct() != 0;
}

bool AddsEnergy(const v1::Modifiers& modifiers) {
  return modifiers.energy_start() > 0 || modifiers.energy_per_second() > 0 ||
         modifiers.energy_per_attack() > 0 || modifiers.energy_per_hit() > 0;
}

bool Supplies(const v1::Ability& ability) {
  return AddsEnergy(ability.passive()) ||
         std::ranges::any_of(ability.effects(), [](const v1::Effect& effect) {
           return effect.action() == v1::ACTION_GIVE_ENERGY ||
                  effect.action() == v1::ACTION_STEAL_ENERGY;
         });
}

// Returns whether the ability is sure to leave its owner able to pay for it
// again, at the listed cost.
bool PaysForItself(const v1::Ability& ability) {
  const int64_t cost = ability.energy_cost();
  int64_t refund = 0;
  for (const v1::Effect& effect : ability.effects()) {
    const v1::Who who = effect.to().who();
    const bool always_runs =
        effect.share_pct() == 0 || effect.share_pct() == 100;
    if (!always_runs || (who != v1::WHO_SELF && who != v1::WHO_ALLIES) ||
        effect.to().filter().ByteSizeLong() > 0)
      continue;
    const int64_t passes = effect.once_per_energy() > 0
                               ? cost / effect.once_per_energy()
                               : std::max(effect.times(), 1);
    if (effect.action() == v1::ACTION_FREE_CAST && passes > 0) return true;
    const int64_t counted =
        effect.per().count() == v1::COUNT_ENERGY_SPENT ? cost : 0;
    const int64_t amount =
        passes * (effect.amount() + effect.per().amount() * counted);
    if (effect.action() == v1::ACTION_GIVE_ENERGY) refund += amount;
    if (effect.action() == v1::ACTION_DRAIN_ENERGY) refund -= amount;
  }
  return refund >= cost;
}

void WarnOfEndlessCasts(const v1::Catalog& catalog,
                        std::vector<std::string>& warnings) {
  for (const CatalogEntry& entry : Entries(catalog)) {
    for (const v1::Ability* ability : entry.abilities) {
      if (ability->on() != v1::TRIGGER_ENERGY || ability->has_max_uses() ||
          !PaysForItself(*ability))
        continue;
      warnings.push_back(absl::StrCat(
          entry.Key(), ".abilities.", ability->id(),
          ": pays for its own next use, so once it has fired it fires ten "
          "times a second; give less back, or set max_uses"));
    }
  }
}

// Returns whether the ability may add energy before the battle's first event.
bool SuppliesAtStart(const v1::Ability& ability) {
  return ability.passive().energy_start() > 0 ||
         (ability.on() == v1::TRIGGER_START && !HasCost(ability) &&
          Supplies(ability));
}

class EnergyWarner {
 public:
  EnergyWarner(const v1::Catalog& catalog, std::vector<std::string>& warnings)
      : warnings_(warnings) {
    for (const v1::Status& status : catalog.statuses()) {
      if (ChangesCapOrPrice(status.modifiers()))
        price_statuses_.insert(status.id());
      has_supplier_ = has_supplier_ || AddsEnergy(status.modifiers());
    }
    for (const CatalogEntry& entry : Entries(catalog)) {
      for (const v1::Ability* ability : entry.abilities)
        has_supplier_ =
            has_supplier_ || Supplies(*ability) || BendsCosts(*ability);
    }
  }

  void Warn(const v1::Unit& unit) {
    if (std::ranges::any_of(unit.abilities(), [this](const auto& ability) {
          return BendsCosts(ability);
        }))
      return;
    for (const v1::Ability& ability : unit.abilities()) {
      if (!HasCost(ability)) continue;
      const std::string key =
          absl::StrCat("units.", unit.id(), ".abilities.", ability.id());
      if (const std::string why = WhyUnpaid(ability, unit); !why.empty()) {
        warnings_.push_back(absl::StrCat(key, ": ", why));
      } else {
        WarnOfRepeats(ability, unit.energy(), key);
      }
    }
  }

 private:
  // Returns whether the ability may let a unit cast at other than the listed
  // cap and cost.
  bool BendsCosts(const v1::Ability& ability) const {
    return ChangesCapOrPrice(ability.passive()) ||
           std::ranges::any_of(
               ability.effects(), [this](const v1::Effect& effect) {
                 return effect.action() == v1::ACTION_FREE_CAST ||
                        price_statuses_.contains(effect.status());
               });
  }

  // Returns "" if the unit may come to pay.
  std::string WhyUnpaid(const v1::Ability& ability,
                        const v1::Unit& unit) const {
    const int32_t cost = ability.energy_cost();
    const v1::EnergyPool& pool = unit.energy();
    if (pool.max() == 0)
      return "the unit has no energy.max, so it cannot cast this unaided";
    if (cost > pool.max()) {
      return absl::StrCat("costs ", cost, ", but the unit's energy.max is ",
                          pool.max(), ", so it cannot cast this unaided");
    }
    if (ability.on() == v1::TRIGGER_START && cost > pool.start() &&
        std::ranges::none_of(unit.abilities(), SuppliesAtStart)) {
      return absl::StrCat(
          "costs ", cost, ", but fires only at the start, when the unit has ",
          pool.start(), " energy, so it cannot cast this unaided");
    }
    const bool gains =
        has_supplier_ ||
        pool.per_second() + pool.per_attack() + pool.per_hit() > 0;
    if (gains || cost <= pool.start()) return "";
    return absl::StrCat("costs ", cost, ", but the unit starts with ",
                        pool.start(), " energy, and nothing gives it more");
  }

  void WarnOfRepeats(const v1::Ability& ability, const v1::EnergyPool& pool,
                     const std::string& key) {
    const int32_t spent =
        ability.spends_all_energy() ? pool.max() : ability.energy_cost();
    for (int i = 0; i < ability.effects_size(); ++i) {
      const int32_t needed = ability.effects(i).once_per_energy();
      if (needed <= spent) continue;
      warnings_.push_back(absl::StrCat(key, ".effects.", i,
                                       ".once_per_energy: is ", needed,
                                       ", but unaided a cast spends at most ",
                                       spent, ", so the effect does not run"));
    }
  }

  std::vector<std::string>& warnings_;
  // The ids of the statuses that change a price.
  std::set<std::string> price_statuses_;
  // This is true if anything in the catalog can help a unit to pay.
  bool has_supplier_ = false;
};

}  // namespace

void WarnOfEnergy(const v1::Catalog& catalog,
                  std::vector<std::string>& warnings) {
  EnergyWarner warner(catalog, warnings);
  for (const v1::Unit& unit : catalog.units()) warner.Warn(unit);
  WarnOfEndlessCasts(catalog, warnings);
}

}  // namespace lanesim::catalog
