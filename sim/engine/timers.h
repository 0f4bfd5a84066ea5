// Sets and moves timers (docs/rules.md, "Timers").
//
// Each timer lives with the thing that it times. The queue holds only each
// owner's earliest, so a death cancels all of a unit's timers in one store.

#ifndef LANESIM_SIM_ENGINE_TIMERS_H_
#define LANESIM_SIM_ENGINE_TIMERS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/engine/content.h"
#include "sim/engine/field.h"
#include "sim/engine/formulas.h"
#include "sim/engine/limits.h"
#include "sim/engine/owner.h"
#include "sim/engine/side.h"
#include "sim/engine/timer.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// Returns how many timers can be set at once.
constexpr size_t MaxTimers(size_t status_count) {
  return size_t{2} * kMaxSideAbilities + kOwnerCount * (2 * status_count + 2);
}
static_assert(MaxTimers(kMaxStatuses) < timer_bits::kMaxRank / 2);

// Visits the timers of the owner's abilities and statuses, set or not.
[[gnu::always_inline]] inline void ForEachListedTimer(Field& field, Unit& owner,
                                                      auto visit) {
  for (HeldAbility& held : AbilitiesOf(owner, Trigger::kTimer))
    visit(held.timer);
  for (size_t status = owner.first_status; status != kNoStatus;) {
    CarriedStatus& carried = field.StatusOn(owner, status);
    visit(carried.tick);
    visit(carried.expiry);
    status = carried.next;
  }
}

inline void Enqueue(Field& field, const Unit& owner) {
  field.queue.Set(owner.id, Earlier(owner.attack_timer, owner.other_timers));
}

// Recomputes `other_timers` from the owner's timers.
[[gnu::always_inline]] inline void FindOtherTimer(Field& field, Unit& owner) {
  Timer earliest = owner.guards.shield_timer;
  ForEachListedTimer(field, owner,
                     [&](Timer timer) { earliest = Earlier(earliest, timer); });
  owner.other_timers = earliest.WithOwner(owner.id);
}

// Does the same for a banner, whose only timers are its abilities'. It reads
// whole runs, because the processor would not guess how many there are.
[[gnu::always_inline]] inline void FindBannerTimer(Unit& banner) {
  const auto of_four = [](const HeldAbility* held) {
    return Earliest(held[0].timer, held[1].timer, held[2].timer, held[3].timer);
  };
  const std::span<HeldAbility> held = AbilitiesOf(banner, Trigger::kTimer);
  const HeldAbility* run = held.data();
  Timer earliest;
  do {
    static_assert(kBannerRun == 8);
    earliest = Earlier(earliest, Earlier(of_four(run), of_four(run + 4)));
  } while ((run += kBannerRun) < held.data() + held.size());
  banner.other_timers = earliest.WithOwner(banner.id);
}

// Queues the next timer of the owner whose earliest has come due.
[[gnu::always_inline]] inline void Requeue(Field& field, Unit& owner) {
  if (IsBanner(owner.id)) {
    FindBannerTimer(owner);
  } else {
    FindOtherTimer(field, owner);
  }
  field.queue.Replace(owner.id,
                      Earlier(owner.attack_timer, owner.other_timers));
}

// Renumbers the FIFO ranks of all set timers from 1, keeping their order.
[[gnu::cold, gnu::noinline]] inline void RenumberTimers(FifoField& field) {
  const auto for_each_owner = [&](auto visit) {
    for (const Side& side : field.sides) {
      visit(field.owners[side.role]);
      for (uint32_t n = 0; n < side.fielded; ++n) {
        if (!side.line[n]->Has(kDead)) visit(*side.line[n]);
      }
    }
  };
  field.scratch.clear();
  const auto list = [&](Timer& timer) {
    if (timer.is_set()) field.scratch.push_back(&timer);
  };
  for_each_owner([&](Unit& owner) {
    list(owner.attack_timer);
    list(owner.guards.shield_timer);
    ForEachListedTimer(field, owner, list);
  });
  std::ranges::sort(field.scratch, {}, &Timer::rank);
  field.rank = 0;
  for (Timer* timer : field.scratch) *timer = timer->WithRank(++field.rank);
  for_each_owner([&](Unit& owner) {
    FindOtherTimer(field, owner);
    Enqueue(field, owner);
  });
}

// Returns `timer` unchanged under speed, or with the next rank under FIFO.
inline Timer Ranked(Field& /*field*/, Timer timer) { return timer; }
inline Timer Ranked(FifoField& field, Timer timer) {
  if (!field.fifo) return timer;
  if (field.rank == timer_bits::kMaxRank) RenumberTimers(field);
  return timer.WithRank(++field.rank);
}

[[gnu::always_inline]] inline void SetAttackTimer(AnyField auto& field,
                                                  Unit& unit, Timer timer) {
  unit.attack_timer = Ranked(field, timer);
  Enqueue(field, unit);
}

// Tells the queue of one of the owner's timers other than its attack.
[[gnu::always_inline]] inline void QueueOtherTimer(Field& field, Unit& owner,
                                                   Timer timer) {
  const Timer owned = timer.WithOwner(owner.id);
  owner.other_timers = Earlier(owner.other_timers, owned);
  field.queue.Offer(owner.id, owned);
}

// Sets `stored`, one of the owner's other timers.
[[gnu::always_inline]] inline void SetTimer(AnyField auto& field, Unit& owner,
                                            Timer& stored, Timer timer) {
  stored = Ranked(field, timer);
  QueueOtherTimer(field, owner, stored);
}

// Moves a set timer other than an attack's to the same time or a later one. The
// queue is corrected only when the old time comes due.
[[gnu::always_inline]] inline void DelayTimer(AnyField auto& field,
                                              Timer& stored, Timer timer) {
  stored = Ranked(field, timer);
}

// Returns the timer of the owner's timer ability `index`, as set now.
Timer NextUse(const AnyField auto& field, const Unit& owner,
              const HeldAbility& held, uint32_t index) {
  const Timer from =
      std::max(field.now(), Timer::At(owner.guards.skill_hold_ms));
  if (IsTactical(field) && held.ability->on == Trigger::kRecharge)
    return from + Wait(kRechargeMs, held.phase, kFirstAbilitySlot + index);
  return from + PeriodOf(*owner.details, held, index);
}

// Sets the attack timer, then the ability timers, of an owner with no hold.
void SetFirstTimers(AnyField auto& field, Unit& owner) {
  owner.other_timers = Timer();
  field.queue.Cancel(owner.id);
  if (!IsBanner(owner.id))
    SetAttackTimer(field, owner,
                   field.now().WithOwner(owner.id) + owner.attack_wait);
  for (uint32_t index = 0;
       HeldAbility & held : AbilitiesOf(owner, Trigger::kTimer)) {
    if (!IsTactical(field) || held.ability->on != Trigger::kEnergy)
      SetTimer(field, owner, held.timer, NextUse(field, owner, held, index));
    ++index;
  }
}

// A hold that starts now.
struct Hold {
  Hold(const Field& field, int32_t duration_ms)
      : from_ms(field.now().ms()), until_ms(from_ms + duration_ms) {}

  // Extends a unit's hold to this one's end. Returns the gain, or <= 0 for
  // none.
  int32_t Extend(int32_t& hold_ms) const {
    const int32_t shift_ms = until_ms - std::max(from_ms, hold_ms);
    if (shift_ms > 0) hold_ms = until_ms;
    return shift_ms;
  }

  int32_t from_ms;
  int32_t until_ms;
};

[[gnu::always_inline]] inline void HoldAttacks(AnyField auto& field, Unit& unit,
                                               Hold hold) {
  const int32_t shift_ms = hold.Extend(unit.guards.attack_hold_ms);
  if (shift_ms <= 0) return;
  unit.attack_timer = Ranked(field, unit.attack_timer.Later(shift_ms));
  // A later timer leaves the queue's minimums low enough.
  field.queue.Fill(unit.id, Earlier(unit.attack_timer, unit.other_timers));
}

[[gnu::always_inline]] inline void HoldSkills(AnyField auto& field, Unit& unit,
                                              Hold hold) {
  const int32_t shift_ms = hold.Extend(unit.guards.skill_hold_ms);
  if (shift_ms <= 0) return;
  for (HeldAbility& held : AbilitiesOf(unit, Trigger::kTimer)) {
    if (held.timer.is_set())
      DelayTimer(field, held.timer, held.timer.Later(shift_ms));
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_TIMERS_H_
