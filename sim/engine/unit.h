// The state of one owner in a battle: a unit, or a side's banner.
//
// Set-up builds it once per deck. Each battle copies the UnitImage, which is
// therefore kept small, and shares the UnitDetails until it needs to change it.

#ifndef LANESIM_SIM_ENGINE_UNIT_H_
#define LANESIM_SIM_ENGINE_UNIT_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "sim/engine/content.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/timer.h"

namespace lanesim::engine {

struct Side;

// A triggered ability that one owner holds, and its state in the battle.
struct HeldAbility {
  const Ability* ability = nullptr;
  // This is set if the ability has one plain effect that raises no reaction,
  // and no other ability of its owner is fired together with it.
  const Effect* lone_effect = nullptr;
  // Only a timer ability uses the timer.
  Timer timer;
  // Trying a low_hp ability sets this to 0, even if its roll fails.
  int32_t uses_left = 0;
  uint8_t chance_pct = 100;
  // Chance::kCounter keeps the remainder of the ability's rolls here.
  uint8_t counter = 0;
  // A timer ability's timer runs in this phase.
  Phase phase = Phase::kSupport;
  // Counts the trigger's occurrences towards Ability::every_nth.
  uint8_t occurrences = 0;
};

// Returns whether the side's `earlier` abilities already hold all the copies of
// `ability` that work.
inline bool IsSurplusCopy(const Ability& ability,
                          std::span<const HeldAbility> earlier) {
  return ability.max_copies != kUnlimited &&
         std::ranges::count(earlier, &ability, &HeldAbility::ability) >=
             ability.max_copies;
}

// A banner's timer abilities are read this many at a time. Set-up adds empty
// abilities after the banner's own, so that no run reaches a unit's timers.
inline constexpr int kBannerRun = 8;

// A hurt passive applies only at low HP: it has `while_hp_at_most_pct`.
struct HurtPassive {
  // A list ends with a null passive, whose threshold no HP meets.
  const Passive* passive = nullptr;
  int32_t hp_pct = -1;
  // The number of the placement that gives it, or kNone for the banner.
  int32_t holder = kNone;
};

// These bits say which of the less common rules apply to a unit, so that one
// test of one word can pass over several. The low bits are the triggers for
// which it may have an ability to fire.
enum Trait : uint32_t {
  kHasHurtPassives = 1 << kTriggerCount,
  // One of the unit's hurt passives changes its traits, or an attack that its
  // abilities read. Those can affect the rest of the event that hurt it, even
  // fatally, so the passive must switch on at once.
  kHurtPassiveAffectsSwing = kHasHurtPassives << 1,
  // The unit has had a shield, which may be used up.
  kShielded = kHurtPassiveAffectsSwing << 1,
  kWarded = kShielded << 1,
  kHasRevived = kWarded << 1,
  kDead = kHasRevived << 1,
  // The rest follow the unit's TraitModifiers.
  kUndying = kDead << 1,
  kCapsHits = kUndying << 1,
  kThorns = kCapsHits << 1,
  kRevives = kThorns << 1,
  kBackFirst = kRevives << 1,
  kCrits = kBackFirst << 1,
  kMaxHpDamage = kCrits << 1,
  // The unit's swings have area, splash or pierce.
  kSpreads = kMaxHpDamage << 1,
  kPierces = kSpreads << 1,
  kTrueDamage = kPierces << 1,
  kLifesteal = kTrueDamage << 1,
  kExtraAttacks = kLifesteal << 1,
};

inline constexpr uint32_t kAllTraits = ~0U;

constexpr uint32_t TraitOf(Trigger trigger) {
  return 1U << static_cast<int>(trigger);
}

// The totals that a swing reads, each within its range.
struct SwingRates {
  // Every enemy but the target takes this share: area and splash together.
  uint16_t others_pct = 0;
  uint16_t pierce_pct = 0;
  uint16_t max_hp_damage_pct = 0;
  uint16_t lifesteal_pct = 0;
  uint16_t thorns_pct = 0;
  uint16_t opening_crits = 0;
  uint16_t crit_pct = 0;
  uint16_t extra_attack_pct = 0;
};

// The part of an owner that most battles never change.
struct UnitDetails {
  // These offsets say where the owner's abilities lie in its side's table. They
  // are grouped by trigger, and otherwise in the order held. A group ends where
  // the next starts.
  std::array<uint16_t, kTriggerCount + 1> trigger_starts = {};
  SwingRates rates;
  int32_t hp_pct = 0;

  // Flat totals include the base. They are wide because 99 stacks of 256
  // statuses can add up.
  int64_t hp_flat = 0;
  TraitModifiers trait_totals;

  // The list is sorted from the highest threshold down.
  const HurtPassive* hurt_passives = nullptr;
  // The kind is null for a custom unit and for a banner.
  const UnitKind* kind = nullptr;
  BaseStats base;
  // The placement or banner credited with a summon's damage. Unset otherwise.
  std::optional<uint8_t> credited_owner;
  uint8_t wards = 0;
  uint8_t stars = 1;
};

// Returns an owner's abilities with one trigger, given its side's table.
inline std::span<HeldAbility> AbilitiesOf(const UnitDetails& owner,
                                          Trigger trigger, HeldAbility* table) {
  const uint16_t* start = &owner.trigger_starts[static_cast<int>(trigger)];
  return {table + start[0], table + start[1]};
}

// Ends a unit's list of statuses.
inline constexpr uint16_t kNoStatus = kMaxStatuses;

// The part of an owner that each battle copies from the lineup.
struct UnitImage {
  bool standing() const { return hp > 0; }
  bool Has(uint32_t any_of) const { return (traits & any_of) != 0; }
  bool HpAtMost(int32_t pct) const {
    return int64_t{hp} * 100 <= int64_t{max_hp} * pct;
  }
  int32_t interval_ms() const { return attack_wait.ms(); }

  // A banner has 1, so that it always stands.
  int32_t hp = 1;
  // At or below this HP, a hurt passive or low_hp ability may need to act.
  int32_t threshold_hp = 0;
  int32_t max_hp = 0;
  int32_t attack = 0;
  // This is 100 less the defense.
  uint32_t damage_taken_pct = 100;
  uint32_t traits = 0;
  int32_t swings = 0;
  // The unit's place in its side's line, as one set bit. It is 0 for a banner.
  uint32_t place = 0;
  int64_t damage_dealt = 0;
  Wait attack_wait;
  // During a battle, this timer and the next have their owner filled in.
  Timer attack_timer;
  // A lower bound on the owner's status, ability and shield timers. Delaying
  // one of them leaves this too early, which is corrected when it comes due.
  Timer other_timers;

  const UnitDetails* details = nullptr;
  int64_t attack_flat = 0;
  int64_t interval_flat = 0;
  int32_t attack_pct = 0;
  int32_t interval_pct = 0;
  int32_t defense = 0;
  uint16_t first_status = kNoStatus;
  // This many of the unit's hurt passives are switched on.
  uint16_t hurt_level = 0;
  uint8_t id = 0;
  uint8_t killer = 0;
  Lane lane = Lane::kFront;
  // The highest threshold of the untried low_hp abilities, or 0.
  uint8_t low_hp_pct = 0;
  uint8_t crit_counter = 0;
  uint8_t extra_attack_counter = 0;
  // The padding lets the copy be made in whole vectors.
  uint16_t padding = 0;
};

// A unit's shields and holds. Every unit arrives with none.
struct Guards {
  // Damage takes the timed shield first, so it need only lower the total.
  int32_t lasting_shield() const { return std::min(most_lasting, shield); }
  int32_t timed_shield() const { return shield - lasting_shield(); }

  // This is the total of the two shields.
  int32_t shield = 0;
  // This is what the lasting shield was when a shield was last added.
  int32_t most_lasting = 0;
  int32_t attack_hold_ms = 0;
  int32_t skill_hold_ms = 0;
  Timer shield_timer;
};

// What a unit has only in a tactical battle. In any other it is stale.
struct Tactics {
  bool has_pool() const { return totals.energy_max > 0; }
  int32_t max_energy() const {
    return std::clamp(totals.energy_max, 0, kMaxEnergy);
  }

  TacticalModifiers totals;
  int32_t energy = 0;
  int32_t free_casts = 0;
  // No timer of an `energy` ability is set for earlier than this.
  int32_t rested_at_ms = 0;
  uint8_t dodge_counter = 0;
};

// An owner on the field: its image, and the two sides as it sees them. Its size
// is a power of two, so that each event finds its owner a step sooner.
struct alignas(256) Unit : UnitImage {
  Side* allies = nullptr;
  Side* enemies = nullptr;
  Guards guards;
  Tactics tactics;
};
static_assert(sizeof(Unit) == 256);

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_UNIT_H_
