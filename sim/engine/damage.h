// Losing and gaining HP, and shields (docs/rules.md, "Attacks and damage").

#ifndef LANESIM_SIM_ENGINE_DAMAGE_H_
#define LANESIM_SIM_ENGINE_DAMAGE_H_

#include <algorithm>
#include <cstdint>

#include "sim/engine/field.h"
#include "sim/engine/owner.h"
#include "sim/engine/recorder.h"
#include "sim/engine/side.h"
#include "sim/engine/stats.h"
#include "sim/engine/timer.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline constexpr int32_t kMaxShield = 1'000'000'000;

// Brings the unit's passives in line with its HP, and lets settling know if a
// low_hp ability is due.
inline void ReviewHp(Field& field, Unit& unit) {
  ReviewThresholds(unit, field.min_interval_ms);
  if (unit.standing() && unit.HpAtMost(unit.low_hp_pct)) {
    field.low |= UnitBit(unit.id);
  }
}

// For a unit whose HP has fallen to its alarm.
inline void SoundAlarm(Field& field, const Unit& source, Unit& unit) {
  if (!unit.standing()) {
    unit.allies->standing &= ~unit.place;
    unit.killer = source.id;
    field.down |= UnitBit(unit.id);
  }
  if (unit.alarm_hp > 0 || unit.Has(kHasHurtPassives)) ReviewHp(field, unit);
}

// What is left of `damage` after shields and `undying`.
inline int64_t GetPastGuards(Unit& unit, int64_t damage) {
  for (int32_t* shield : {&unit.timed_shield, &unit.lasting_shield}) {
    const int64_t absorbed = std::min<int64_t>(*shield, damage);
    *shield -= static_cast<int32_t>(absorbed);
    damage -= absorbed;
  }
  if (unit.timed_shield + unit.lasting_shield == 0) unit.traits &= ~kShielded;
  return unit.Has(kUndying) ? std::min<int64_t>(damage, unit.hp - 1) : damage;
}

// Deals `raw` damage to a standing unit, and returns the HP that it lost. The
// caller credits the source.
[[gnu::always_inline]] inline int32_t Deal(AnyField auto& field,
                                           const Unit& source, Unit& target,
                                           int64_t raw, bool ignores_defense) {
  int64_t damage =
      ignores_defense ? raw : Percent(target.damage_taken_pct, raw);
  if (target.Has(kShielded | kUndying)) [[unlikely]] {
    damage = GetPastGuards(target, damage);
  }
  const auto lost = static_cast<int32_t>(std::min<int64_t>(damage, target.hp));
  target.hp -= lost;
  Record(field, {Happening::Kind::kDamage, source.id, target.id, lost});
  if (target.hp <= target.alarm_hp) SoundAlarm(field, source, target);
  return lost;
}

// Deal, for damage that may fall on either side: only an enemy's loss counts
// towards the source's total.
void DealAndCredit(AnyField auto& field, Unit& source, Unit& target,
                   int64_t raw, bool ignores_defense) {
  const int32_t lost = Deal(field, source, target, raw, ignores_defense);
  source.damage_dealt += target.allies == source.enemies ? lost : 0;
}

// `target` stands.
void Heal(AnyField auto& field, const Unit& source, Unit& target,
          int64_t amount) {
  const auto gained = static_cast<int32_t>(
      std::min<int64_t>(amount, target.max_hp - target.hp));
  target.hp += gained;
  Record(field, {Happening::Kind::kHeal, source.id, target.id, gained});
  if (target.Has(kHasHurtPassives)) {
    ReviewThresholds(target, field.min_interval_ms);
  }
}

// A `duration_ms` of 0 adds to the lasting shield.
inline void AddShield(Field& field, Unit& unit, int32_t amount,
                      int32_t duration_ms) {
  int32_t& shield = duration_ms == 0 ? unit.lasting_shield : unit.timed_shield;
  shield = std::min(shield + amount, kMaxShield);
  unit.traits |= kShielded;
  const int32_t until_ms = field.now_ms + duration_ms;
  if (duration_ms != 0 &&
      (!unit.shield_timer.is_set() || until_ms > unit.shield_timer.due_ms())) {
    SetTimer(field, unit, unit.shield_timer,
             {until_ms, Phase::kExpiry, 0, kShieldSlot});
  }
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_DAMAGE_H_
