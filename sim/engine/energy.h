// Fills, drains and spends a unit's pool (docs/rules.md, "Energy"). Only a
// tactical battle has pools.

#ifndef LANESIM_SIM_ENGINE_ENERGY_H_
#define LANESIM_SIM_ENGINE_ENERGY_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/field.h"
#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/percent.h"
#include "sim/engine/side.h"
#include "sim/engine/timer.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// Adds `gain`, which may be negative, to the energy of a standing unit. Returns
// the change, and reports it as `kind`.
int32_t ChangeEnergy(TacticalField auto& field, Did kind, const Unit& source,
                     Unit& unit, int32_t gain) {
  Tactics& tactics = unit.tactics;
  const int32_t change =
      std::clamp(gain, -tactics.energy, tactics.max_energy() - tactics.energy);
  if (change == 0) return 0;
  tactics.energy += change;
  field.may_cast |= UnitBit(unit.id);
  Record(
      field,
      {.kind = kind, .source = source.id, .target = unit.id, .change = change});
  return change;
}

void GiveFreeCasts(TacticalField auto& field, const Unit& source, Unit& unit,
                   int32_t count) {
  Tactics& tactics = unit.tactics;
  const int32_t change = std::min(count, kMaxFreeCasts - tactics.free_casts);
  if (!tactics.has_pool() || change == 0) return;
  tactics.free_casts += change;
  field.may_cast |= UnitBit(unit.id);
  Record(field, {.kind = Did::kFreeCastsGained,
                 .source = source.id,
                 .target = unit.id,
                 .change = change});
}

inline int64_t PriceOf(const Ability& ability, const Tactics& owner) {
  if (ability.energy_cost == 0) return 0;
  return std::max<int64_t>(
      Scaled(ability.energy_cost + owner.totals.energy_cost,
             owner.totals.energy_cost_pct),
      1);
}

inline bool CanPay(const Ability& ability, const Tactics& owner) {
  return owner.has_pool() &&
         (owner.free_casts > 0 || owner.energy >= PriceOf(ability, owner));
}

// Pays for a cast that the owner can pay for, and returns what counts as spent.
int32_t Pay(TacticalField auto& field, const Ability& ability, Unit& owner) {
  Tactics& tactics = owner.tactics;
  const auto spent = static_cast<int32_t>(std::clamp<int64_t>(
      PriceOf(ability, tactics), ability.spends_all_energy ? tactics.energy : 0,
      kMaxEnergy));
  const bool free = tactics.free_casts > 0;
  const int32_t paid = free ? 0 : spent;
  tactics.free_casts -= free ? 1 : 0;
  tactics.energy -= paid;
  Record(field, {.kind = free ? Did::kFreeCastUsed : Did::kEnergyPaid,
                 .source = owner.id,
                 .target = owner.id,
                 .amount = spent,
                 .change = -paid});
  return spent;
}

// Sets the timer of each `energy` ability that can be paid for.
[[gnu::noinline]] inline void SetCastTimers(GeneralField& field) {
  for (const size_t bit : Bits(std::exchange(field.may_cast, 0))) {
    Unit& unit = field.UnitAt(bit);
    if (!unit.standing() || !unit.tactics.has_pool()) continue;
    const Timer earliest =
        std::max(field.now(), Timer::At(std::max(unit.guards.skill_hold_ms,
                                                 unit.tactics.rested_at_ms)));
    for (uint32_t slot = kFirstAbilitySlot;
         HeldAbility & held : AbilitiesOf(unit, Trigger::kTimer)) {
      if (held.ability->on == Trigger::kEnergy && !held.timer.is_set() &&
          held.uses_left != 0 && CanPay(*held.ability, unit.tactics))
        SetTimer(field, unit, held.timer, earliest + Wait(0, held.phase, slot));
      ++slot;
    }
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ENERGY_H_
