// Applies damage, healing and shields (docs/rules.md, "Attacks and damage").

#ifndef LANESIM_SIM_ENGINE_DAMAGE_H_
#define LANESIM_SIM_ENGINE_DAMAGE_H_

#include <algorithm>
#include <cstdint>

#include "sim/engine/content.h"
#include "sim/engine/field.h"
#include "sim/engine/owner.h"
#include "sim/engine/percent.h"
#include "sim/engine/recorder.h"
#include "sim/engine/side.h"
#include "sim/engine/stats.h"
#include "sim/engine/timer.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline constexpr int32_t kMaxShield = 1'000'000'000;

// Switches the unit's hurt passives on or off to suit its HP, and marks the
// unit for settling if one of its low_hp abilities is due.
[[gnu::always_inline]] inline void ReviewHp(AnyField auto& field, Unit& unit) {
  if (unit.Has(kHasHurtPassives)) ReviewHurtPassives(field, unit);
  if (unit.low_hp_pct != 0 && unit.standing() && unit.HpAtMost(unit.low_hp_pct))
    field.low |= UnitBit(unit.id);
}

// Returns what is left of `damage` after the unit's shields. It has no branch,
// which is quicker than guessing who has a shield.
inline int64_t Absorb(Unit& unit, int64_t damage) {
  const int64_t absorbed = std::min<int64_t>(unit.guards.shield, damage);
  unit.guards.shield -= static_cast<int32_t>(absorbed);
  return damage - absorbed;
}

// Returns what is left of `damage` after the hit cap, shields and `undying`.
[[gnu::always_inline]] inline int64_t GetPastGuards(Unit& unit,
                                                    int64_t damage) {
  if (!unit.Has(kCapsHits | kUndying)) [[likely]]
    return Absorb(unit, damage);
  damage =
      Absorb(unit, Capped(damage, unit.details->trait_totals, unit.max_hp));
  return unit.Has(kUndying) ? std::min<int64_t>(damage, unit.hp - 1) : damage;
}

// Marks a unit as dead, and cancels its timers. Searching anew now is quicker
// than meeting the cancelled timer later, which the processor never expects.
[[gnu::always_inline]] inline void MarkDead(Field& field, Unit& unit) {
  unit.traits |= kDead;
  unit.attack_timer = unit.other_timers = Timer();
  field.queue.Replace(unit.id, Timer());
}

// Removes a unit at 0 HP from the standing units, and marks it for settling.
template <AnyField F>
[[gnu::always_inline]] inline void GoDown(F& field, const Unit& killer,
                                          Unit& unit) {
  Side& side = *unit.allies;
  side.SetStanding(side.standing & ~unit.place);
  // If no ability or recorder reacts to this death, it needs no settling.
  const uint64_t reactions =
      (unit.traits &
       (kRevives | kHurtPassiveAffectsSwing | TraitOf(Trigger::kDeath))) |
      (killer.traits & TraitOf(Trigger::kKill)) | side.death_listeners |
      side.other_death_listeners;
  if (!kIsRecorded<F> && reactions == 0) {
    MarkDead(field, unit);
    field.end = EndUnless(side.standing != 0, field.end);
    return;
  }
  unit.killer = killer.id;
  field.down |= UnitBit(unit.id);
  // Other hurt passives matter only after a revival, or to a recorder.
  if (unit.Has(kIsRecorded<F> ? kHasHurtPassives : kHurtPassiveAffectsSwing))
      [[unlikely]] {
    ReviewHurtPassives(field, unit);
  }
}

// Deals `raw` damage to a standing unit, and returns the HP that it lost. The
// caller adds that to the source's damage_dealt. Only the target's traits in
// `kPossible` are tested.
template <uint32_t kPossible = kAllTraits>
[[gnu::always_inline]] inline int64_t Deal(AnyField auto& field,
                                           const Unit& source, Unit& target,
                                           int64_t raw, bool ignores_defense) {
  const int64_t past_defense =
      ignores_defense ? raw : Percent(target.damage_taken_pct, raw);
  int64_t lost = past_defense;
  if constexpr ((kPossible & (kCapsHits | kShielded | kUndying)) != 0)
    lost = GetPastGuards(target, lost);
  const auto leave = [&](int64_t hp) {
    target.hp = static_cast<int32_t>(hp);
    Record(field,
           {Did::kDamage, source.id, target.id, raw, past_defense, lost});
  };
  const int64_t left = target.hp - lost;
  if (left > target.threshold_hp) [[likely]] {
    leave(left);
  } else if (left > 0) {
    leave(left);
    ReviewHp(field, target);
  } else {
    lost = target.hp;
    leave(0);
    GoDown(field, source, target);
  }
  return lost;
}

// Deals damage that may fall on either side. Only an enemy's loss counts
// towards the source's total.
template <uint32_t kPossible = kAllTraits>
[[gnu::always_inline]] inline void DealAndCredit(AnyField auto& field,
                                                 Unit& source, Unit& target,
                                                 int64_t raw,
                                                 bool ignores_defense) {
  const int64_t lost =
      Deal<kPossible>(field, source, target, raw, ignores_defense);
  source.damage_dealt += target.allies == source.enemies ? lost : 0;
}

// `target` must be standing.
[[gnu::always_inline]] inline void Heal(AnyField auto& field,
                                        const Unit& source, Unit& target,
                                        int64_t amount) {
  const int64_t hp = std::min<int64_t>(target.hp + amount, target.max_hp);
  const int64_t gained = hp - target.hp;
  target.hp = static_cast<int32_t>(hp);
  Record(field, {.kind = Did::kHeal,
                 .source = source.id,
                 .target = target.id,
                 .amount = amount,
                 .change = gained});
  if (target.hurt_level > 0) ReviewHurtPassives(field, target);
}

// A `duration_ms` of 0 adds to the lasting shield.
[[gnu::always_inline]] inline void AddShield(AnyField auto& field, Unit& unit,
                                             int32_t amount,
                                             int32_t duration_ms) {
  Guards& guards = unit.guards;
  int32_t lasting = guards.lasting_shield();
  int32_t timed = guards.timed_shield();
  if (duration_ms == 0) {
    lasting = std::min(lasting + amount, kMaxShield);
  } else {
    timed = std::min(timed + amount, kMaxShield);
    const Timer expiry =
        field.now() + Wait(duration_ms, Phase::kExpiry, kShieldSlot);
    if (!guards.shield_timer.is_set() || expiry.ms() > guards.shield_timer.ms())
      SetTimer(field, unit, guards.shield_timer, expiry);
  }
  guards.most_lasting = lasting;
  guards.shield = lasting + timed;
  unit.traits |= kShielded;
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_DAMAGE_H_
