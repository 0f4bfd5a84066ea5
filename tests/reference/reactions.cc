// Implements "Reactions" of docs/rules.md.

#include <string>

#include "tests/reference/battle.h"

namespace lanesim::reference {

void Battle::OfferStatusApplied(Owner& owner, const std::string& status,
                                const Units& targets) {
  for (Owner* target : targets) {
    for (HeldAbility& held : owner.abilities) {
      const std::string& only = held.ability->status();
      if (held.ability->on() != v1::TRIGGER_STATUS_APPLIED) continue;
      if (only == status) CountMechanic("a reaction to one status");
      if (only.empty() || only == status) Offer(owner, held, *target);
    }
  }
}

void Battle::OfferAllySkill(Owner& user) {
  for (Owner* owner : OwnerOrder()) {
    if (owner->side != user.side || owner == &user) continue;
    for (HeldAbility& held : owner->abilities) {
      if (held.ability->on() == v1::TRIGGER_ALLY_SKILL) {
        Offer(*owner, held, user);
      }
    }
  }
}

void Battle::OfferCast(Owner& caster) {
  for (Owner* owner : OwnerOrder()) {
    if (owner == &caster) continue;
    const v1::Trigger on = owner->side == caster.side ? v1::TRIGGER_ALLY_CAST
                                                      : v1::TRIGGER_ENEMY_CAST;
    for (HeldAbility& held : owner->abilities) {
      if (held.ability->on() == on) Offer(*owner, held, caster);
    }
  }
}

void Battle::Offer(Owner& owner, HeldAbility& held, Owner& other) {
  if (!Stands(owner)) return;
  if (offers_ == 32) {
    CountMechanic("an offer too many");
    return;
  }
  ++offers_;
  Fire(owner, held, &other);
}

}  // namespace lanesim::reference
