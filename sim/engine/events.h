// The start of a battle, and the loop that jumps from timer to timer
// (docs/rules.md, "Timers").

#ifndef LANESIM_SIM_ENGINE_EVENTS_H_
#define LANESIM_SIM_ENGINE_EVENTS_H_

#include <cstddef>
#include <cstdint>
#include <utility>

#include "sim/engine/abilities.h"
#include "sim/engine/arrival.h"
#include "sim/engine/attacks.h"
#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/field.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner.h"
#include "sim/engine/recorder.h"
#include "sim/engine/settling.h"
#include "sim/engine/side.h"
#include "sim/engine/statuses.h"
#include "sim/engine/timer.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"
#include "sim/engine/waits.h"

namespace lanesim::engine {

// The start at time 0, on a field whose sides are empty.
void StartBattle(AnyField auto& field, const Lineup& leader,
                 const Lineup& follower) {
  Deploy(field, field.sides[kLeader], leader);
  Deploy(field, field.sides[kFollower], follower);
  const auto in_owner_order = [&](Places leaders, Places followers, auto act) {
    act(field.owners[kLeader]);
    act(field.owners[kFollower]);
    for (const int bit : Bits(UnitSet{followers} << kMaxFielded | leaders)) {
      act(field.UnitAt(bit));
    }
  };
  if (field.fifo) {
    in_owner_order(field.sides[kLeader].standing,
                   field.sides[kFollower].standing,
                   [&](Unit& owner) { SetFirstTimers(field, owner); });
  }
  constexpr auto kStart = static_cast<size_t>(Trigger::kStart);
  in_owner_order(leader.with_trigger[kStart], follower.with_trigger[kStart],
                 [&](Unit& owner) {
                   Raise(field, Trigger::kStart, owner, field.owners[kLeader]);
                 });
  Settle(field);
}

// Where the owner keeps the timer that `due` once was, or null if that is gone.
inline Timer* FindTimer(Field& field, Unit& owner, Timer due) {
  if (due.slot() == kShieldSlot) return &owner.shield_timer;
  if (due.slot() >= kFirstAbilitySlot) {
    return &AbilitiesOf(owner, Trigger::kTimer)[due.slot() - kFirstAbilitySlot]
                .timer;
  }
  CarriedStatus& carried = field.StatusOn(owner, due.slot());
  return due.phase() == Phase::kExpiry ? &carried.expiry : &carried.tick;
}

void RunAbilityTimer(AnyField auto& field, Unit& owner, int index) {
  HeldAbility& held = AbilitiesOf(owner, Trigger::kTimer)[index];
  Fire(field, held, owner, field.owners[kLeader]);
  Settle(field);
  if (owner.standing() && held.uses_left != 0) {
    held.timer = Ranked(field, NextUse(owner, held, index, field.now_ms));
  }
}

void RunTick(AnyField auto& field, Unit& unit, int status) {
  TickStatus(field, unit, status);
  Settle(field);
  if (unit.standing()) SetTickTimer(field, unit, status);
}

// Runs the owner's earliest timer other than its attack, unless that has moved
// since it was queued. An expiry costs no HP, so it has nothing to settle.
[[gnu::noinline]] void RunOtherTimer(AnyField auto& field, Unit& owner) {
  const Timer due = owner.other_timers;
  if (Timer& stored = *FindTimer(field, owner, due); stored == due) {
    stored = Timer();
    Record(field, {Happening::Kind::kEvent, owner.id});
    if (due.slot() == kShieldSlot) {
      owner.timed_shield = 0;
    } else if (due.slot() >= kFirstAbilitySlot) {
      RunAbilityTimer(field, owner, due.slot() - kFirstAbilitySlot);
    } else if (due.phase() == Phase::kExpiry) {
      EndStatus(field, owner, due.slot());
    } else {
      RunTick(field, owner, due.slot());
    }
  }
  if (owner.standing()) Requeue(field, owner);
}

// Runs events until the battle ends, and returns true, or until it has used up
// `field.work`.
bool RunEvents(AnyField auto& field) {
  while (true) {
    const Timer next = field.queue.Earliest();
    if (!(next < field.end)) return true;
    if (field.work <= 0) return false;
    --field.work;
    field.now_ms = next.due_ms();
    Unit& owner = field.owners[next.owner()];
    if (next.phase() == Phase::kAttack) [[likely]] {
      Record(field, {Happening::Kind::kEvent, owner.id});
      RunAttack(field, owner);
    } else {
      RunOtherTimer(field, owner);
    }
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_EVENTS_H_
