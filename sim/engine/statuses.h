// Gaining, ticking and losing statuses (docs/rules.md, "Abilities").

#ifndef LANESIM_SIM_ENGINE_STATUSES_H_
#define LANESIM_SIM_ENGINE_STATUSES_H_

#include <cstdint>

#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/field.h"
#include "sim/engine/percent.h"
#include "sim/engine/stats.h"
#include "sim/engine/timer.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline Timer NextTick(const Field& field, uint32_t index) {
  return field.now + Wait(field.statuses[index].tick_every_ms, Phase::kSupport,
                          kFirstStatusSlot + index);
}

inline Timer NextExpiry(const Field& field, uint32_t index) {
  return field.now + Wait(field.statuses[index].duration_ms, Phase::kExpiry,
                          kFirstStatusSlot + index);
}

// `unit` stands.
[[gnu::always_inline]] inline void ApplyStatus(AnyField auto& field,
                                               const Unit& source, Unit& unit,
                                               uint32_t index) {
  const Status& status = field.statuses[index];
  CarriedStatus& carried = field.StatusOn(unit, index);
  if (carried.battle_number != field.battle_number) {
    carried = {.battle_number = field.battle_number, .next = unit.first_status};
    unit.first_status = static_cast<uint16_t>(index);
    if (status.tick_every_ms != 0)
      SetTimer(field, unit, carried.tick, NextTick(field, index));
    if (status.duration_ms != 0)
      SetTimer(field, unit, carried.expiry, NextExpiry(field, index));
  } else if (status.duration_ms != 0) {
    DelayTimer(field, carried.expiry, NextExpiry(field, index));
  }
  carried.source = source.id;
  if (carried.stacks < status.max_stacks) {
    ++carried.stacks;
    ChangeStats(field, unit, status.modifiers, 1);
  }
}

[[gnu::always_inline]] inline void TickStatus(AnyField auto& field, Unit& unit,
                                              uint32_t index) {
  const Status& status = field.statuses[index];
  const CarriedStatus& carried = field.StatusOn(unit, index);
  Unit& source = field.owners[carried.source];
  if (status.tick_heal != 0) {
    Heal(field, source, unit, int64_t{carried.stacks} * status.tick_heal);
    return;
  }
  const int64_t per_stack =
      status.tick_damage + Percent(status.tick_damage_max_hp_pct, unit.max_hp);
  DealAndCredit(field, source, unit, carried.stacks * per_stack,
                /*ignores_defense=*/true);
}

// Removes all the stacks. The status's timers leave the queue at the unit's
// next Requeue.
[[gnu::noinline]] inline void EndStatus(Field& field, Unit& unit,
                                        uint32_t index) {
  CarriedStatus& carried = field.StatusOn(unit, index);
  uint16_t* link = &unit.first_status;
  while (*link != index) link = &field.StatusOn(unit, *link).next;
  *link = carried.next;
  carried.battle_number = 0;
  ChangeStats(field, unit, field.statuses[index].modifiers, -carried.stacks);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_STATUSES_H_
