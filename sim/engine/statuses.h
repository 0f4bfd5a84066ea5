// Applies, ticks and ends statuses (docs/rules.md, "Abilities").

#ifndef LANESIM_SIM_ENGINE_STATUSES_H_
#define LANESIM_SIM_ENGINE_STATUSES_H_

#include <cstdint>
#include <utility>

#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/field.h"
#include "sim/engine/percent.h"
#include "sim/engine/stats.h"
#include "sim/engine/timers.h"

namespace lanesim::engine {

[[gnu::always_inline]] inline void RecordStatus(AnyField auto& field, Did kind,
                                                const Unit& unit,
                                                uint32_t index) {
  Record(field, {.kind = kind,
                 .source = field.StatusOn(unit, index).source,
                 .target = unit.id,
                 .status = static_cast<int32_t>(index)});
}

// What applying one status now takes, worked out once for all of its targets.
struct StatusGift {
  StatusGift(Field& field, uint32_t status)
      : index(status),
        row(field.statuses[status]),
        tick(field.now() + row.tick),
        expiry(field.now() + row.expiry) {}

  uint32_t index;
  StatusRow& row;
  Timer tick;
  Timer expiry;
};

// `unit` must be standing.
[[gnu::always_inline]] inline void ApplyStatus(AnyField auto& field,
                                               const Unit& source, Unit& unit,
                                               const StatusGift& gift) {
  const auto& [index, row, tick, expiry] = gift;
  const Status& status = row.status;
  CarriedStatus& carried = row.carried[unit.id];
  carried.source = source.id;
  if (carried.battle_number != field.battle_number) {
    carried.battle_number = field.battle_number;
    carried.next =
        std::exchange(unit.first_status, static_cast<uint16_t>(index));
    carried.stacks = 1;
    // Ranked may call RenumberTimers, which must not see stale timers here.
    if (IsFifo(field)) carried.tick = carried.expiry = Timer();
    carried.tick = Ranked(field, tick);
    carried.expiry = Ranked(field, expiry);
    QueueOtherTimer(field, unit, Earlier(carried.tick, carried.expiry));
  } else {
    DelayTimer(field, carried.expiry, expiry);
    if (carried.stacks == status.max_stacks)
      return RecordStatus(field, Did::kStatusGained, unit, index);
    ++carried.stacks;
  }
  RecordStatus(field, Did::kStatusGained, unit, index);
  ChangeStats(field, unit, status.modifiers, 1);
}

[[gnu::always_inline]] inline void TickStatus(AnyField auto& field, Unit& unit,
                                              const StatusRow& row) {
  const Status& status = row.status;
  const CarriedStatus& carried = row.carried[unit.id];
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
[[gnu::noinline]] void EndStatus(AnyField auto& field, Unit& unit,
                                 uint32_t index) {
  CarriedStatus& carried = field.StatusOn(unit, index);
  uint16_t* link = &unit.first_status;
  while (*link != index) link = &field.StatusOn(unit, *link).next;
  *link = carried.next;
  carried.battle_number = 0;
  RecordStatus(field, Did::kStatusEnded, unit, index);
  ChangeStats(field, unit, field.statuses[index].status.modifiers,
              -carried.stacks);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_STATUSES_H_
