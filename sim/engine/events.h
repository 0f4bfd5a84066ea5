// Starts a battle, and runs its timers in order (docs/rules.md, "Timers").

#ifndef LANESIM_SIM_ENGINE_EVENTS_H_
#define LANESIM_SIM_ENGINE_EVENTS_H_

#include <cstddef>
#include <cstdint>

#include "sim/engine/abilities.h"
#include "sim/engine/attacks.h"
#include "sim/engine/auras.h"
#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/energy.h"
#include "sim/engine/field.h"
#include "sim/engine/formulas.h"
#include "sim/engine/limits.h"
#include "sim/engine/lineup.h"
#include "sim/engine/orders.h"
#include "sim/engine/owner.h"
#include "sim/engine/reactions.h"
#include "sim/engine/recorder.h"
#include "sim/engine/settling.h"
#include "sim/engine/side.h"
#include "sim/engine/statuses.h"
#include "sim/engine/timer.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// Visits both banners, and then the leader's and the follower's units. Bit n of
// `leaders` or `followers` selects that side's unit with number n.
[[gnu::always_inline]] inline void InOwnerOrder(Field& field, uint32_t leaders,
                                                uint32_t followers,
                                                auto visit) {
  visit(field.owners[kLeader]);
  visit(field.owners[kFollower]);
  for (const size_t bit : Bits(UnitSet{followers} << kMaxFielded | leaders))
    visit(field.UnitAt(bit));
}

// Plays the start at time 0, once both decks are deployed.
void StartBattle(AnyField auto& field, const LineupImage& leader,
                 const LineupImage& follower) {
  Record(field, {Did::kBegin});
  if constexpr (TacticalField<decltype(field)>) {
    if (field.tactical) AuraReview(field).Run();
  }
  // Set-up ranked the timers for the speed tie-break, knew nothing of auras,
  // and did not act on HP thresholds that are met at full HP. This step
  // corrects that.
  if (IsFifo(field) || IsTactical(field) || leader.starts_at_threshold ||
      follower.starts_at_threshold) [[unlikely]] {
    InOwnerOrder(field, field.sides[kLeader].standing,
                 field.sides[kFollower].standing, [&](Unit& owner) {
                   ReviewHp(field, owner);
                   SetFirstTimers(field, owner);
                 });
  }
  InOwnerOrder(field, leader.With(Trigger::kStart),
               follower.With(Trigger::kStart), [&](Unit& owner) {
                 Raise(field, Trigger::kStart, owner, field.owners[kLeader]);
               });
  Settle(field);
}

// Returns whether `stored` is still the timer that was queued. If so, it clears
// the timer, whose event now begins.
bool TakeTimer(AnyField auto& field, const Unit& owner, Timer& stored) {
  if (stored.WithOwner(owner.id) != owner.other_timers) return false;
  stored = Timer();
  Record(field, {Did::kEvent, owner.id});
  return true;
}

// Runs the event of the order that is the banner's timer ability `index`.
[[gnu::noinline]] void RunOrder(AnyField auto& field, Unit& banner,
                                HeldAbility& held, uint32_t index) {
  Requeue(field, banner);
  const int32_t wait_ms =
      OrderEvent(field, banner,
                 static_cast<const CommittedOrder&>(*held.ability))
          .Run();
  Settle(field);
  if (wait_ms == 0) return;
  SetTimer(
      field, banner, held.timer,
      field.now() + Wait(wait_ms, Phase::kSkill, kFirstAbilitySlot + index));
}

// Runs the event of the unit's timer ability `index`, which is its recharge or
// an `energy` ability.
[[gnu::noinline]] void RunEnergyTimer(TacticalField auto& field, Unit& unit,
                                      HeldAbility& held, uint32_t index) {
  Requeue(field, unit);
  if (held.ability->on == Trigger::kRecharge) {
    ChangeEnergy(field, Did::kEnergyOverTime, unit, unit,
                 unit.tactics.totals.energy_per_second);
    Settle(field);
    return SetTimer(field, unit, held.timer, NextUse(field, unit, held, index));
  }
  if (FireElaborately(field, held, unit, field.owners[kLeader]))
    unit.tactics.rested_at_ms = field.now().ms() + kCastRestMs;
  field.may_cast |= UnitBit(unit.id);
  Settle(field);
}

// The rules set the next timer of a skill or a tick after its event. As with an
// attack, the two functions below set it first where they can, so that the
// processor searches for the next event meanwhile. Under FIFO they cannot, as
// the order in which timers are set counts.

// Runs the event of the owner's timer ability number `index`.
[[gnu::always_inline]] inline void RunSkill(AnyField auto& field, Unit& owner,
                                            HeldAbility& held, uint32_t index) {
  if constexpr (TacticalField<decltype(field)>) {
    if (field.tactical && !IsBanner(owner.id) &&
        held.ability->on != Trigger::kTimer)
      return RunEnergyTimer(field, owner, held, index);
  }
  if (field.elaborate_timers && held.ability->on != Trigger::kTimer)
      [[unlikely]] {
    return RunOrder(field, owner, held, index);
  }
  const int32_t cooldown_pct = owner.details->trait_totals.cooldown_pct;
  // No hold outlasts a timer that it delayed, so none applies here.
  if (!IsFifo(field))
    held.timer = field.now() + PeriodOf(*owner.details, held, index);
  Requeue(field, owner);
  if (!field.elaborate_timers) [[likely]] {
    Fire(field, held, owner);
  } else {
    FireSkill(field, held, owner);
  }
  Settle(field);
  if (held.uses_left == 0) [[unlikely]] {
    held.timer = Timer();
  } else if ((IsFifo(field) ||
              owner.details->trait_totals.cooldown_pct != cooldown_pct) &&
             owner.standing()) [[unlikely]] {
    SetTimer(field, owner, held.timer, NextUse(field, owner, held, index));
  }
}

[[gnu::always_inline]] inline void RunTick(AnyField auto& field, Unit& unit,
                                           uint32_t status) {
  StatusRow& row = field.statuses[status];
  CarriedStatus& carried = row.carried[unit.id];
  if (!IsFifo(field)) carried.tick = field.now() + row.tick;
  Requeue(field, unit);
  RecordStatus(field, Did::kTick, unit, status);
  TickStatus(field, unit, row);
  Settle(field);
  // Settling may have dispelled the status, and even applied it anew.
  if (IsFifo(field) && unit.standing() && carried.battle_number != 0 &&
      !carried.tick.is_set())
    SetTimer(field, unit, carried.tick, field.now() + row.tick);
}

// Runs the owner's earliest timer other than its attack, unless that has moved
// since it was queued. An expiry costs no HP, so it has nothing to settle, but
// it may lower the price of a cast.
[[gnu::always_inline]] inline void RunOtherTimer(AnyField auto& field,
                                                 Unit& owner) {
  const uint32_t slot = owner.other_timers.slot();
  if (slot < kFirstAbilitySlot) {
    const uint32_t status = slot - kFirstStatusSlot;
    CarriedStatus& carried = field.StatusOn(owner, status);
    if (TakeTimer(field, owner, carried.tick))
      return RunTick(field, owner, status);
    if (TakeTimer(field, owner, carried.expiry))
      EndStatus(field, owner, status);
  } else if (slot < kShieldSlot) {
    const uint32_t index = slot - kFirstAbilitySlot;
    HeldAbility& held = AbilitiesOf(owner, Trigger::kTimer)[index];
    if (TakeTimer(field, owner, held.timer))
      return RunSkill(field, owner, held, index);
  } else if (TakeTimer(field, owner, owner.guards.shield_timer)) {
    owner.guards.shield = owner.guards.lasting_shield();
    Record(field, {Did::kShieldExpiry, owner.id, owner.id});
  }
  Requeue(field, owner);
  FinishSettling(field);
}

// Runs events until the battle ends (true) or `field.work` is below 0 (false).
bool RunEvents(AnyField auto& field) {
  if (field.work < 0) return false;
  do {
    const Timer next = field.queue.Peek();
    if (!(next < field.end)) return true;
    field.prefetcher.Step();
    const size_t id = next.owner();
    Unit& owner = field.Owner(id);
    field.running = next;
    if (next == owner.attack_timer) [[likely]] {
      Record(field, {Did::kEvent, owner.id});
      RunAttack(field, owner, next);
    } else if (next == owner.other_timers) {
      RunOtherTimer(field, owner);
    } else {
      field.queue.Rescan(id);
    }
  } while (--field.work >= 0);
  return false;
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_EVENTS_H_
