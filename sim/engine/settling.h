// Settles revivals, deaths and low HP after events (docs/rules.md, "Settling").

#ifndef LANESIM_SIM_ENGINE_SETTLING_H_
#define LANESIM_SIM_ENGINE_SETTLING_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "sim/engine/abilities.h"
#include "sim/engine/auras.h"
#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/energy.h"
#include "sim/engine/field.h"
#include "sim/engine/formulas.h"
#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/percent.h"
#include "sim/engine/recorder.h"
#include "sim/engine/side.h"
#include "sim/engine/statuses.h"
#include "sim/engine/timer.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

[[gnu::noinline]] void Revive(AnyField auto& field, Unit& unit) {
  const int32_t pct = std::min(unit.details->trait_totals.revive_pct, 100);
  unit.traits |= kHasRevived;
  unit.hp =
      static_cast<int32_t>(std::max<int64_t>(Percent(pct, unit.max_hp), 1));
  unit.allies->SetStanding(unit.allies->standing | unit.place);
  Record(field, {Did::kRevive, unit.id, unit.id, unit.hp});
  ReviewHp(field, unit);
}

// Fires the abilities that one unit's death triggers (step 2).
[[gnu::always_inline]] inline void AnnounceDeath(AnyField auto& field,
                                                 Unit& unit) {
  Side& side = *unit.allies;
  Unit& killer = field.Owner(unit.killer);
  if (killer.enemies == &side) Raise(field, Trigger::kKill, killer, unit);
  if (unit.Has(TraitOf(Trigger::kDeath))) {
    // Only the unit's own death abilities can see that its statuses have ended.
    while (unit.first_status != kNoStatus)
      EndStatus(field, unit, unit.first_status);
    Raise(field, Trigger::kDeath, unit, killer);
  }

  const auto trigger_for = [&](OwnerId role) {
    return role == side.role ? Trigger::kAllyDeath : Trigger::kEnemyDeath;
  };
  const UnitSet death_listeners = side.death_listeners;
  for (const size_t role : Bits(side.other_death_listeners & ~kMaybeSummons))
    Raise(field, trigger_for(role), field.owners[role], unit);
  for (const size_t bit : Bits(death_listeners)) {
    Unit& owner = field.UnitAt(bit);
    const Trigger trigger = trigger_for(bit / kMaxFielded);
    Raise(field, trigger, owner, unit);
    if (owner.Has(kDead) || !owner.Has(TraitOf(trigger)))
      side.death_listeners &= ~UnitBit(owner.id);
  }
}

// Revives each downed unit or marks it dead, and then fires death triggers
// (steps 1 and 2).
[[gnu::always_inline]] inline void SettleDown(AnyField auto& field) {
  UnitSet dead = std::exchange(field.down, 0);

  for (const size_t bit : Bits(dead)) {
    Unit& unit = field.UnitAt(bit);
    if ((unit.traits & (kRevives | kHasRevived)) == kRevives) [[unlikely]] {
      Revive(field, unit);
      dead &= ~UnitBit(unit.id);
      continue;
    }
    MarkDead(field, unit);
    Record(field, {Did::kDeath, unit.killer, unit.id});
  }
  for (const size_t bit : Bits(dead)) AnnounceDeath(field, field.UnitAt(bit));
}

// Tries one unit's low_hp abilities whose thresholds it has met (step 3).
[[gnu::always_inline]] inline void TryLowHp(AnyField auto& field, Unit& unit) {
  int32_t untried_pct = 0;
  field.low &= ~UnitBit(unit.id);
  for (HeldAbility& held : AbilitiesOf(unit, Trigger::kLowHp)) {
    if (held.uses_left == 0) continue;
    if (unit.standing() && unit.HpAtMost(held.ability->hp_pct)) {
      Fire(field, held, unit);
      held.uses_left = 0;
    } else {
      untried_pct = std::max(untried_pct, held.ability->hp_pct);
    }
  }
  unit.low_hp_pct = static_cast<uint8_t>(untried_pct);
  RefreshThreshold(unit);
}

// Runs step 3 for every unit. A unit that reaches a threshold during the step
// is tried in it if its turn is still to come. Otherwise it waits for the next
// round, as a new summon does.
[[gnu::always_inline]] inline void SettleLow(AnyField auto& field) {
  UnitSet to_come = FieldedUnits(field);
  while (const UnitSet next = LowestBit(field.low & to_come)) {
    to_come &= ~(next | (next - 1));
    TryLowHp(field, field.UnitAt(LowestIndex(next)));
  }
}

inline bool IsSettled(const Field& field) {
  return (field.down | field.low) == 0;
}

[[gnu::noinline]] void SettleAll(AnyField auto& field) {
  do {
    SettleDown(field);
    if (field.low != 0) SettleLow(field);
  } while (!IsSettled(field));
  ReviewEnd(field);
}

// Does what a tactical battle does when settling is over.
[[gnu::always_inline]] inline void FinishSettling(AnyField auto& field) {
  if constexpr (TacticalField<decltype(field)>) {
    if (!field.tactical) return;
    if (!field.auras.empty() && field.reviewed_lines != LinesOf(field))
      AuraReview(field).Run();
    if (field.may_cast != 0) SetCastTimers(field);
  }
}

[[gnu::always_inline]] inline void Settle(AnyField auto& field) {
  if (!IsSettled(field)) SettleAll(field);
  FinishSettling(field);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_SETTLING_H_
