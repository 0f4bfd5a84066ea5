// Applies the actions from Action::kTick on to one standing target
// (docs/rules.md, "Actions"). Only elaborate abilities use them, and they are
// kept out of the table in actions.h so that other decks pay nothing for them.

#ifndef LANESIM_SIM_ENGINE_FURTHER_ACTIONS_H_
#define LANESIM_SIM_ENGINE_FURTHER_ACTIONS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/energy.h"
#include "sim/engine/field.h"
#include "sim/engine/limits.h"
#include "sim/engine/side.h"
#include "sim/engine/statuses.h"
#include "sim/engine/timer.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline int32_t StacksOn(Field& field, const Unit& unit, size_t status) {
  const CarriedStatus& carried = field.StatusOn(unit, status);
  return carried.battle_number == field.battle_number ? carried.stacks : 0;
}

// Visits the statuses that the unit carries in the order of their ids, or only
// `status` if that is not kAnyStatus.
void ForEachCarried(Field& field, const Unit& unit, int32_t status,
                    auto visit) {
  const bool all = status == kAnyStatus;
  const size_t end =
      all ? field.setting->content().statuses.size() : status + 1;
  if (unit.first_status == kNoStatus) return;
  for (size_t index = all ? 0 : status; index < end; ++index) {
    if (StacksOn(field, unit, index) > 0) visit(static_cast<uint32_t>(index));
  }
  field.work -= static_cast<int64_t>(all ? end / 8 : 0);
}

void TickNow(AnyField auto& field, Unit& unit, int32_t status) {
  ForEachCarried(field, unit, status, [&](uint32_t index) {
    const StatusRow& row = field.statuses[index];
    if (row.status.tick_every_ms == 0 || !unit.standing()) return;
    --field.work;
    RecordStatus(field, Did::kTick, unit, index);
    TickStatus(field, unit, row);
  });
}

void Dispel(AnyField auto& field, const Unit& owner, Unit& unit,
            int32_t status) {
  ForEachCarried(field, unit, status, [&](uint32_t index) {
    CarriedStatus& carried = field.StatusOn(unit, index);
    if (status == kAnyStatus &&
        field.owners[carried.source].allies != owner.enemies)
      return;
    // The queue may still name one of these timers.
    carried.tick = carried.expiry = Timer();
    Record(field, {Did::kDispel, owner.id, unit.id});
    EndStatus(field, unit, index);
  });
}

inline void MoveToLane(Unit& unit, Lane lane) {
  Side& side = *unit.allies;
  Unit** const at = &side.line[LowestIndex(unit.place)];
  std::rotate(at, at + 1, &side.line[side.fielded]);
  unit.lane = lane;
  JoinLane(side);
}

void Execute(AnyField auto& field, Unit& owner, Unit& target, int32_t hp_pct) {
  if (!target.HpAtMost(hp_pct) || target.Has(kUndying)) return;
  Record(field, {Did::kExecute, owner.id, target.id});
  DealAndCredit</*kPossible=*/0>(field, owner, target, target.hp,
                                 /*ignores_defense=*/true);
}

void ActOnPool(TacticalField auto& field, const Effect& effect, Unit& owner,
               Unit& target) {
  if (effect.action == Action::kFreeCast)
    return GiveFreeCasts(field, owner, target, effect.amount);
  const int32_t change = ChangeEnergy(
      field, Did::kEnergyFromEffect, owner, target,
      effect.action == Action::kGiveEnergy ? effect.amount : -effect.amount);
  if (effect.action == Action::kStealEnergy && owner.standing())
    ChangeEnergy(field, Did::kEnergyFromEffect, owner, owner, -change);
}

void ActFurther(AnyField auto& field, const Effect& effect, Unit& owner,
                Unit& target) {
  switch (effect.action) {
    case Action::kTick:
      TickNow(field, target, effect.status);
      break;
    case Action::kStripShields:
      target.guards.shield = 0;
      Record(field, {Did::kShieldsStripped, owner.id, target.id});
      break;
    case Action::kDispel:
      Dispel(field, owner, target, effect.status);
      break;
    case Action::kWard: {
      uint8_t& wards = field.MutableDetails(target).wards;
      wards = static_cast<uint8_t>(std::min(wards + effect.amount, kMaxWards));
      target.traits |= kWarded;
      Record(field, {Did::kWardsGained, owner.id, target.id});
      break;
    }
    case Action::kDelaySkills:
      HoldSkills(field, target, Hold(field, effect.duration_ms));
      Record(field,
             {Did::kDelaySkills, owner.id, target.id, effect.duration_ms});
      break;
    case Action::kMove:
      MoveToLane(target, effect.lane);
      Record(field, {Did::kPull, owner.id, target.id});
      break;
    case Action::kGiveEnergy:
    case Action::kDrainEnergy:
    case Action::kStealEnergy:
    case Action::kFreeCast:
      // Only a tactical battle has pools.
      if constexpr (TacticalField<decltype(field)>) {
        if (field.tactical) ActOnPool(field, effect, owner, target);
      }
      break;
    case Action::kExecute:
      Execute(field, owner, target, effect.hp_pct);
      break;
    // RunEffect plays these. They are listed so that the compiler reports a new
    // action that has no case.
    case Action::kDamage:
    case Action::kHeal:
    case Action::kShield:
    case Action::kStatus:
    case Action::kSummon:
    case Action::kFreeze:
    case Action::kStopTime:
    case Action::kPull:
    case Action::kMimic:
      __builtin_unreachable();
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_FURTHER_ACTIONS_H_
