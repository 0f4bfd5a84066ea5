// Runs an elaborate ability, and the reactions that it triggers (docs/rules.md,
// "Firing an ability" and "Reactions").

#ifndef LANESIM_SIM_ENGINE_REACTIONS_H_
#define LANESIM_SIM_ENGINE_REACTIONS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/field.h"
#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/passes.h"
#include "sim/engine/side.h"
#include "sim/engine/unit.h"
#include "sim/engine/uses.h"

namespace lanesim::engine {

// Takes one from the running event's `part`. Returns false if none is left.
inline bool SpendAllowance(Field& field, int EventAllowance::* part) {
  EventAllowance& left = field.allowance;
  if (left.battle_number != field.battle_number || left.event != field.running)
    left = {field.battle_number, field.running};
  if (left.*part == 0) return false;
  --(left.*part);
  return true;
}

// Returns the values of a draw among the ability's shares that choose the same
// effect as `value` does, or like it choose none.
inline ValueRange ShareAround(const Ability& ability, uint32_t value) {
  uint32_t low = 0;
  for (const Effect& effect : ability.effects) {
    const uint32_t high = low + effect.share_pct;
    if (value < high) return {low, high};
    low = high;
  }
  return {low, 100};
}

// Runs the passes of each of the ability's effects, and calls `after_pass` with
// the effect and the Pass after each.
void RunPasses(AnyField auto& field, const Use& use, auto after_pass) {
  const Ability& ability = use.ability;
  const bool has_table = std::ranges::any_of(
      ability.effects,
      [](const Effect& effect) { return effect.share_pct > 0; });
  // Each share is subtracted from the draw in turn, so at most one matches.
  const auto alike = [&](uint32_t value) {
    return ShareAround(ability, value);
  };
  int32_t drawn =
      has_table ? static_cast<int32_t>(use.owner.allies->dice.Pick(100, alike))
                : 0;
  for (const Effect& effect : ability.effects) {
    const bool runs =
        effect.share_pct == 0 || (drawn >= 0 && drawn < effect.share_pct);
    drawn -= effect.share_pct;
    // These two actions may go through every status of every target, so even
    // their first pass is counted.
    bool counted =
        effect.action == Action::kTick || effect.action == Action::kDispel;
    const int32_t times = effect.once_per_energy > 0
                              ? use.energy_spent / effect.once_per_energy
                              : effect.times;
    for (int32_t passes = runs ? times : 0; passes > 0; --passes) {
      if (std::exchange(counted, true) &&
          !SpendAllowance(field, &EventAllowance::counted_passes))
        break;
      const Pass pass = RunPass(field, use, effect);
      if (effect.repeat_on_kill && pass.downed_any) ++passes;
      after_pass(effect, pass);
    }
  }
}

// Tries to fire each of the owner's reactions with that trigger. Returns
// whether it tried any, even in vain. Reactions trigger no further reactions.
[[gnu::noinline]] bool OfferReactions(AnyField auto& field, Trigger trigger,
                                      int32_t status, Unit& owner,
                                      Unit& other) {
  bool offered = false;
  for (HeldAbility& held : AbilitiesOf(owner, GroupOf(trigger))) {
    --field.work;
    const Ability& ability = *held.ability;
    if (ability.on != trigger ||
        (ability.status != kAnyStatus && ability.status != status))
      continue;
    if (!owner.standing() || !SpendAllowance(field, &EventAllowance::offers))
      break;
    offered = true;
    if (const auto use = TryToUseElaborately(field, held, owner, other))
      RunPasses(field, *use, [](const Effect&, const Pass&) {});
  }
  return offered;
}

// Runs the effects of an ability that is not a reaction, and offers the
// reactions to the statuses that it applies.
[[gnu::noinline]] void RunElaborately(AnyField auto& field, const Use& use) {
  RunPasses(field, use, [&](const Effect& effect, const Pass& pass) {
    if (effect.action != Action::kStatus) return;
    // If one target raises no offer, neither would the next.
    for (Unit* target : pass.reached()) {
      if (!OfferReactions(field, Trigger::kStatusApplied, effect.status,
                          use.owner, *target))
        return;
    }
  });
}

// Offers every other owner its reactions to a cast.
[[gnu::noinline]] void AnnounceCast(AnyField auto& field, Unit& caster) {
  const auto offer_to = [&](Unit& owner) {
    if (&owner == &caster || !owner.Has(TraitOf(Trigger::kAllySkill))) return;
    OfferReactions(field,
                   owner.allies == caster.allies ? Trigger::kAllyCast
                                                 : Trigger::kEnemyCast,
                   kAnyStatus, owner, caster);
  };
  const UnitSet units = FieldedUnits(field);
  offer_to(field.owners[kLeader]);
  offer_to(field.owners[kFollower]);
  for (const size_t bit : Bits(units)) offer_to(field.UnitAt(bit));
}

// Fires an ability that is not a reaction, and returns whether it was used.
[[gnu::noinline]] bool FireElaborately(AnyField auto& field, HeldAbility& held,
                                       Unit& owner, Unit& other) {
  const auto use = TryToUseElaborately(field, held, owner, other);
  if (!use.has_value()) return false;
  RunElaborately(field, *use);
  if (use->ability.has_cost()) AnnounceCast(field, owner);
  return true;
}

// Fires a timer ability, with its repeats and the reactions to it.
[[gnu::noinline]] void FireSkill(AnyField auto& field, HeldAbility& held,
                                 Unit& user) {
  Unit& nobody = field.owners[kLeader];
  const auto use = TryToUseElaborately(field, held, user, nobody);
  if (!use.has_value()) return;
  int32_t repeats =
      std::min(user.details->trait_totals.skill_repeats, kMaxSkillRepeats);
  RunElaborately(field, *use);
  for (; repeats > 0 && user.standing(); --repeats) {
    RecordUse(field, *held.ability, user, nobody);
    RunElaborately(field, *use);
  }
  if (use->ability.has_cost()) AnnounceCast(field, user);
  if (IsBanner(user.id)) return;

  const OwnerId role = user.allies->role;
  const uint32_t fielded = user.allies->fielded;
  OfferReactions(field, Trigger::kAllySkill, kAnyStatus, field.owners[role],
                 user);
  for (uint32_t number = 0; number < fielded; ++number) {
    Unit& ally = field.owners[UnitId(role, number)];
    if (&ally != &user)
      OfferReactions(field, Trigger::kAllySkill, kAnyStatus, ally, user);
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_REACTIONS_H_
