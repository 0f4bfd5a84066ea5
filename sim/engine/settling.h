// Revivals, deaths and low HP, after each event (docs/rules.md, "Settling").

#ifndef LANESIM_SIM_ENGINE_SETTLING_H_
#define LANESIM_SIM_ENGINE_SETTLING_H_

#include <algorithm>
#include <cstdint>
#include <utility>

#include "sim/engine/abilities.h"
#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/field.h"
#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/recorder.h"
#include "sim/engine/side.h"
#include "sim/engine/stats.h"
#include "sim/engine/statuses.h"
#include "sim/engine/timer.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

void Revive(AnyField auto& field, Unit& unit) {
  const int32_t pct = std::min(unit.trait_totals.revive_pct, 100);
  unit.revived = true;
  unit.hp =
      static_cast<int32_t>(std::max<int64_t>(Percent(pct, unit.max_hp), 1));
  unit.allies->standing |= unit.place;
  Record(field, {Happening::Kind::kRevive, unit.id, unit.id, unit.hp});
  ReviewHp(field, unit);
}

void Die(AnyField auto& field, Unit& unit) {
  unit.dead = true;
  CancelTimers(field, unit);
  Record(field, {Happening::Kind::kDeath, unit.killer, unit.id});
  // Only a death ability can still read the unit's stats.
  if (unit.Has(TraitOf(Trigger::kDeath))) {
    while (unit.first_status != kNoStatus) {
      EndStatus(field, unit, unit.first_status);
    }
  }
}

// Step 1. Returns the units that it declares dead.
UnitSet ReviveOrDie(AnyField auto& field) {
  UnitSet dead = std::exchange(field.down, 0);
  for (const int bit : Bits(dead)) {
    Unit& unit = field.UnitAt(bit);
    if (unit.Has(kRevives) && !unit.revived) [[unlikely]] {
      Revive(field, unit);
      dead &= ~UnitBit(unit.id);
    } else {
      Die(field, unit);
    }
  }
  return dead;
}

// Step 2, for one unit.
void AnnounceDeath(AnyField auto& field, Unit& unit) {
  Side& side = *unit.allies;
  Unit& killer = field.owners[unit.killer];
  if (killer.Has(TraitOf(Trigger::kKill)) && killer.enemies == &side) {
    FireAll(field, Trigger::kKill, killer, unit);
  }
  Raise(field, Trigger::kDeath, unit, killer);

  const UnitSet mourners = side.mourners;
  const auto tell = [&](Unit& owner) {
    Raise(field,
          owner.allies == &side ? Trigger::kAllyDeath : Trigger::kEnemyDeath,
          owner, unit);
  };
  tell(field.owners[kLeader]);
  tell(field.owners[kFollower]);
  for (const int bit : Bits(mourners)) tell(field.UnitAt(bit));
}

// Step 3, for one unit.
void TryLowHp(AnyField auto& field, Unit& unit) {
  int32_t untried_pct = 0;
  for (HeldAbility& held : AbilitiesOf(unit, Trigger::kLowHp)) {
    if (held.uses_left == 0) continue;
    if (unit.standing() && unit.HpAtMost(held.ability->hp_pct)) {
      Fire(field, held, unit, field.owners[kLeader]);
      held.uses_left = 0;
    } else {
      untried_pct = std::max(untried_pct, held.ability->hp_pct);
    }
  }
  unit.low_hp_pct = static_cast<uint8_t>(untried_pct);
  field.low &= ~UnitBit(unit.id);
  ReviewHp(field, unit);
}

// Step 3. A unit that falls low during the step is tried in it if its turn is
// still to come, and otherwise in the next pass, as is a new summon.
void TryLowHpInOrder(AnyField auto& field) {
  const auto fielded = [&](OwnerId role) {
    return ((UnitSet{1} << field.sides[role].fielded) - 1)
           << role * kMaxFielded;
  };
  UnitSet to_come = fielded(kLeader) | fielded(kFollower);
  while (const UnitSet next = LowestBit(field.low & to_come)) {
    to_come &= ~(next | (next - 1));
    TryLowHp(field, field.UnitAt(std::countr_zero(next)));
  }
}

[[gnu::noinline]] void SettleNow(AnyField auto& field) {
  do {
    for (const int bit : Bits(ReviveOrDie(field))) {
      AnnounceDeath(field, field.UnitAt(bit));
    }
    if (field.low != 0) TryLowHpInOrder(field);
  } while ((field.down | field.low) != 0);

  // Nothing later in an event can bring back a side that settling left empty.
  if (field.sides[kLeader].standing == 0 ||
      field.sides[kFollower].standing == 0) {
    field.end = Timer::StartOf(0);
  }
}

[[gnu::always_inline]] inline void Settle(AnyField auto& field) {
  if ((field.down | field.low) != 0) SettleNow(field);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_SETTLING_H_
