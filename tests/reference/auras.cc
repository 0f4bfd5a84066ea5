// Implements "Auras" of docs/rules.md.

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "tests/reference/battle.h"
#include "tests/reference/stats.h"

namespace lanesim::reference {

void Battle::ReviewAuras() {
  if (!has_auras_) return;
  Units standing = OwnerOrder();
  std::erase_if(standing, [](const Owner* owner) { return !Stands(*owner); });

  std::map<const Owner*, std::vector<ReachingAura>> reaching;
  for (Owner* giver : standing) {
    for (const v1::Ability* aura : giver->given_auras) {
      for (const Owner* unit : Select({.owner = *giver}, aura->to())) {
        std::vector<ReachingAura>& counted = reaching[unit];
        if (aura->max_copies() == 0 ||
            std::ranges::count(counted, aura, &ReachingAura::aura) <
                aura->max_copies()) {
          counted.push_back({aura, giver});
        } else {
          CountMechanic("an aura too many");
        }
      }
    }
  }

  for (Owner* unit : standing) {
    if (unit->auras == reaching[unit]) continue;
    CountAuraChanges(*unit, reaching[unit]);
    const int64_t max_hp_before = MaxHp(*unit);
    unit->auras = std::move(reaching[unit]);
    FollowMaxHp(*unit, max_hp_before);
    if (now_ > 0 && MaxHp(*unit) != max_hp_before)
      CountMechanic("a review that changes max HP");
  }
}

// Counts the kinds of aura that reach the unit from now on, or cease to.
void Battle::CountAuraChanges(const Owner& unit,
                              const std::vector<ReachingAura>& reaching) {
  for (const auto& [aura, giver] : reaching) {
    if (giver->banner) {
      CountMechanic("a banner's aura");
    } else {
      CountMechanic(giver->summoner != nullptr ? "a summon's aura"
                                               : "a placement's aura");
    }
    if (giver->side != unit.side) CountMechanic("an aura on an enemy");
    if (unit.summoner != nullptr) CountMechanic("an aura on a summon");
  }
  for (const ReachingAura& earlier : unit.auras) {
    if (std::ranges::count(reaching, earlier) > 0) continue;
    CountMechanic(Stands(*earlier.giver)
                      ? "an aura that ends while its giver stands"
                      : "an aura that ends with its giver");
  }
}

}  // namespace lanesim::reference
