// Setting and moving timers (docs/rules.md, "Timers").
//
// Each timer lives with the thing that it times. The queue holds only each
// owner's earliest, so a death cancels all of a unit's timers in one store.

#ifndef LANESIM_SIM_ENGINE_TIMERS_H_
#define LANESIM_SIM_ENGINE_TIMERS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "sim/engine/content.h"
#include "sim/engine/field.h"
#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/side.h"
#include "sim/engine/timer.h"
#include "sim/engine/unit.h"
#include "sim/engine/waits.h"

namespace lanesim::engine {

// How many timers can be set at once.
constexpr size_t MaxTimers(size_t status_count) {
  return size_t{2} * kMaxSideAbilities + kOwnerCount * (2 * status_count + 2);
}
static_assert(MaxTimers(kMaxStatuses) < Timer::kMaxRank / 2);

// Visits every timer of the owner but its attack's, set or not.
void ForEachOtherTimer(Field& field, Unit& owner, auto visit) {
  visit(owner.shield_timer);
  for (HeldAbility& held : AbilitiesOf(owner, Trigger::kTimer)) {
    visit(held.timer);
  }
  for (uint16_t status = owner.first_status; status != kNoStatus;) {
    CarriedStatus& carried = field.StatusOn(owner, status);
    visit(carried.tick);
    visit(carried.expiry);
    status = carried.next;
  }
}

inline void Enqueue(Field& field, const Unit& owner) {
  field.queue.Set(owner.id, Earlier(owner.attack_timer, owner.other_timers));
}

// Makes `other_timers` exact again.
inline void Requeue(Field& field, Unit& owner) {
  Timer earliest;
  ForEachOtherTimer(field, owner,
                    [&](Timer timer) { earliest = Earlier(earliest, timer); });
  owner.other_timers = earliest;
  Enqueue(field, owner);
}

// Numbers the timers that are set from 1 again, keeping their order.
[[gnu::cold, gnu::noinline]] inline void RenumberTimers(Field& field) {
  const auto for_each_owner = [&](auto visit) {
    for (const Side& side : field.sides) {
      visit(field.owners[side.role]);
      for (uint32_t n = 0; n < side.fielded; ++n) {
        if (!side.line[n]->dead) visit(*side.line[n]);
      }
    }
  };
  auto& timers = field.fifo_scratch;
  timers.clear();
  const auto list = [&](Timer& timer) {
    if (timer.is_set()) timers.push_back(&timer);
  };
  for_each_owner([&](Unit& owner) {
    list(owner.attack_timer);
    ForEachOtherTimer(field, owner, list);
  });
  std::ranges::sort(timers, {}, &Timer::rank);
  field.fifo_rank = 0;
  for (Timer* timer : timers) *timer = timer->WithRank(++field.fifo_rank);
  for_each_owner([&](Unit& owner) { Requeue(field, owner); });
}

// `timer`, which is ranked for speed, under the battle's tie-break.
inline Timer Ranked(Field& field, Timer timer) {
  if (!field.fifo) [[likely]]
    return timer;
  if (field.fifo_rank == Timer::kMaxRank) RenumberTimers(field);
  return timer.WithRank(++field.fifo_rank);
}

inline void SetAttackTimer(Field& field, Unit& unit, Timer timer) {
  unit.attack_timer = Ranked(field, timer);
  Enqueue(field, unit);
}

// Sets or moves `stored`, one of the owner's other timers.
inline void SetTimer(Field& field, Unit& owner, Timer& stored, Timer timer) {
  stored = Ranked(field, timer);
  owner.other_timers = Earlier(owner.other_timers, stored);
  Enqueue(field, owner);
}

// Sets an owner's attack timer, and then its abilities'.
inline void SetFirstTimers(Field& field, Unit& owner) {
  owner.other_timers = Timer();
  if (!IsBanner(owner.id)) {
    SetAttackTimer(field, owner, NextAttack(owner, field.now_ms));
  }
  for (int index = 0;
       HeldAbility & held : AbilitiesOf(owner, Trigger::kTimer)) {
    SetTimer(field, owner, held.timer,
             NextUse(owner, held, index++, field.now_ms));
  }
}

inline void CancelTimers(Field& field, Unit& unit) {
  unit.attack_timer = unit.other_timers = Timer();
  Enqueue(field, unit);
}

// Extends a hold to `duration_ms` from now. Returns by how much, if at all.
inline int32_t ExtendHold(const Field& field, int32_t& hold_ms,
                          int32_t duration_ms) {
  const int32_t until_ms = field.now_ms + duration_ms;
  const int32_t shift_ms = until_ms - std::max(field.now_ms, hold_ms);
  if (shift_ms > 0) hold_ms = until_ms;
  return shift_ms;
}

// If the unit's own attack is the current event, the move is harmless: that
// event ends by setting the timer afresh.
inline void HoldAttacks(Field& field, Unit& unit, int32_t duration_ms) {
  const int32_t shift_ms = ExtendHold(field, unit.attack_hold_ms, duration_ms);
  if (shift_ms > 0) {
    SetAttackTimer(field, unit, unit.attack_timer.Later(shift_ms));
  }
}

inline void HoldSkills(Field& field, Unit& unit, int32_t duration_ms) {
  const int32_t shift_ms = ExtendHold(field, unit.skill_hold_ms, duration_ms);
  if (shift_ms <= 0) return;
  for (HeldAbility& held : AbilitiesOf(unit, Trigger::kTimer)) {
    if (held.timer.is_set()) {
      SetTimer(field, unit, held.timer, held.timer.Later(shift_ms));
    }
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TIMERS_H_
