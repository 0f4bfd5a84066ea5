// The state of one owner in a battle: a unit, or a side's banner.
//
// It is trivially copyable. Set-up builds it once per deck, and each battle
// starts from a copy.

#ifndef LANESIM_SIM_ENGINE_UNIT_H_
#define LANESIM_SIM_ENGINE_UNIT_H_

#include <array>
#include <cstdint>
#include <span>

#include "sim/engine/content.h"
#include "sim/engine/limits.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/owner.h"
#include "sim/engine/timer.h"

namespace lanesim::engine {

struct Side;

// A triggered ability in the hands of one owner.
struct HeldAbility {
  const Ability* ability = nullptr;
  // For Trigger::kTimer.
  Timer timer;
  // A low_hp ability that has been tried has none left.
  int32_t uses_left = 0;
  // For Chance::kCounter.
  uint8_t counter = 0;
  // For Trigger::kTimer.
  Phase phase = Phase::kSupport;
};

// A passive with `while_hp_at_most_pct`. A unit's are stored in a row, by
// falling threshold, between one that always counts and one that never does.
struct HurtPassive {
  static constexpr int32_t kAlways = 100;
  static constexpr int32_t kNever = -1;

  const Modifiers* modifiers = nullptr;
  int32_t hp_pct = kNever;
};

// Which of the less common rules apply to a unit, so that one test of one word
// can pass over several. The low bits are the triggers that it has.
enum Trait : uint32_t {
  kHasHurtPassives = 1 << kTriggerCount,
  kShielded = kHasHurtPassives << 1,
  // The rest follow the unit's TraitModifiers.
  kUndying = kShielded << 1,
  kThorns = kUndying << 1,
  kRevives = kThorns << 1,
  kBackFirst = kRevives << 1,
  kCrits = kBackFirst << 1,
  kMaxHpDamage = kCrits << 1,
  // Area, splash or pierce.
  kSpreads = kMaxHpDamage << 1,
  kTrueDamage = kSpreads << 1,
  kLifesteal = kTrueDamage << 1,
  kExtraAttacks = kLifesteal << 1,
};

constexpr uint32_t TraitOf(Trigger trigger) {
  return 1U << static_cast<int>(trigger);
}

// Ends a unit's list of statuses.
inline constexpr uint16_t kNoStatus = kMaxStatuses;

// What a swing touches comes first, in one cache line.
struct alignas(64) Unit {
  bool standing() const { return hp > 0; }
  bool Has(uint32_t any_of) const { return (traits & any_of) != 0; }
  bool HpAtMost(int32_t pct) const {
    return int64_t{hp} * 100 <= int64_t{max_hp} * pct;
  }

  // A banner has 1, so that it always stands.
  int32_t hp = 1;
  // Losing HP needs no further look until it is at or below this.
  int32_t alarm_hp = 0;
  int32_t max_hp = 0;
  int32_t attack = 0;
  int32_t interval_ms = 0;
  // 100 less the defense.
  uint32_t damage_taken_pct = 100;
  uint32_t traits = 0;
  int32_t swings = 0;
  int64_t damage_dealt = 0;
  Timer attack_timer;
  // No later than the earliest of its other timers. Moving one of them later
  // leaves this as it is, to be corrected when it comes due.
  Timer other_timers;
  Side* enemies = nullptr;

  Side* allies = nullptr;
  // Its abilities lie in its side's table from `first_ability`, grouped by
  // trigger and otherwise in the order held. A group ends where the next
  // starts.
  std::array<uint16_t, kTriggerCount + 1> trigger_starts = {};
  uint16_t first_ability = 0;
  uint16_t first_status = kNoStatus;
  // One bit: its place in its side's line. 0 for a banner.
  uint32_t place = 0;
  int32_t attack_hold_ms = 0;
  int32_t skill_hold_ms = 0;
  uint8_t id = 0;
  Lane lane = Lane::kFront;
  uint8_t killer = 0;
  // The placement or banner whose damage this unit's counts as.
  uint8_t patron = 0;
  // The highest threshold of a low_hp ability that is still to be tried, or 0.
  uint8_t low_hp_pct = 0;
  bool revived : 1 = false;
  bool dead : 1 = false;
  uint8_t crit_counter = 0;
  uint8_t extra_attack_counter = 0;
  BaseStats base;

  StatModifiers stat_totals;
  TraitModifiers trait_totals;

  // The first of its hurt passives that does not count at present.
  const HurtPassive* next_hurt_passive = nullptr;
  // Null for a custom unit and a banner.
  const UnitKind* kind = nullptr;
  Timer shield_timer;
  int32_t timed_shield = 0;
  int32_t lasting_shield = 0;
};

static_assert(sizeof(Unit) == 256, "every battle copies its units");

// The owner's abilities with one trigger, given its side's table.
inline std::span<HeldAbility> AbilitiesOf(const Unit& owner, Trigger trigger,
                                          HeldAbility* table) {
  HeldAbility* own = table + owner.first_ability;
  const auto group = static_cast<size_t>(trigger);
  return {own + owner.trigger_starts[group],
          own + owner.trigger_starts[group + 1]};
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_UNIT_H_
