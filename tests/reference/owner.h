// Everything that is known about a unit or a banner (docs/rules.md, "Names and
// orders"). Nothing here is derived: stats are worked out when they are read.

#ifndef LANESIM_TESTS_REFERENCE_OWNER_H_
#define LANESIM_TESTS_REFERENCE_OWNER_H_

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"

namespace lanesim::reference {

struct Owner;

// The values are in the order of the fields of v1::Modifiers.
enum Modifier : uint8_t {
  kHp,
  kHpPct,
  kAttack,
  kAttackPct,
  kIntervalMs,
  kIntervalPct,
  kDefense,
  kCooldownPct,
  kLifestealPct,
  kThornsPct,
  kSplashPct,
  kPiercePct,
  kMaxHpDamagePct,
  kOpeningCrits,
  kCritPct,
  kExtraAttackPct,
  kRevivePct,
  kArea,
  kTrueDamage,
  kBackFirst,
  kUndying,
  kSkillRepeats,
  kHitCapPct,
  kDodgePct,
  kTaunt,
  kCleavePct,
  kEnergyMax,
  kEnergyStart,
  kEnergyPerSecond,
  kEnergyPerAttack,
  kEnergyPerHit,
  kEnergyCost,
  kEnergyCostPct,
  kModifierCount,
};

struct Timer {
  bool set = false;
  int64_t due = 0;
  // The interval that an attack timer was set with, which breaks speed ties.
  int64_t wait = 0;
  // A sequence number from when the timer was last set, which breaks FIFO ties.
  int64_t ticket = 0;
};

// A triggered ability, as one owner holds it.
struct HeldAbility {
  const v1::Ability* ability = nullptr;
  int uses = 0;
  // Whether this copy came after the ability's `max_copies`, and has no uses.
  bool surplus = false;
  // Counts the trigger's occurrences since `every_nth` last let one through.
  int occurrences = 0;
  int chance_counter = 0;
  bool low_hp_tried = false;
  Timer timer;
};

// One copy of an aura that reaches a unit.
struct ReachingAura {
  bool operator==(const ReachingAura&) const = default;

  const v1::Ability* aura = nullptr;
  const Owner* giver = nullptr;
};

struct CarriedStatus {
  const v1::Status* status = nullptr;
  int64_t stacks = 0;
  Owner* source = nullptr;
  Timer tick;
  Timer expiry;
};

// A lane order, as a banner holds it.
struct HeldOrder {
  const v1::Order* order = nullptr;
  v1::DeckOrder plan;
  std::optional<int64_t> given_at;
  int steps_taken = 0;
  Timer timer;
};

struct Owner {
  bool banner = false;
  // The side is 0 for A and 1 for B.
  int side = 0;
  // The unit's catalog entry. It is null for a banner and for a custom unit.
  const v1::Unit* kind = nullptr;
  v1::Lane lane = v1::LANE_UNSPECIFIED;
  // Only a summon has a summoner.
  Owner* summoner = nullptr;
  std::vector<HeldAbility> abilities;
  std::vector<const v1::Ability*> given_auras;
  // Only a banner has orders and supply.
  std::vector<HeldOrder> orders;
  int64_t supply = 0;

  int stars = 0;
  int64_t base_hp = 0;
  int64_t base_attack = 0;
  int64_t base_interval = 0;
  // This sums the bonuses and the passives that always count.
  std::array<int64_t, kModifierCount> passives = {};
  // These passives count only at low HP.
  std::vector<const v1::Ability*> conditional_passives;
  // These reached the unit at the last review in which it stood.
  std::vector<ReachingAura> auras;
  // Statuses are sorted by id, which is also the order of their timers.
  std::map<std::string_view, CarriedStatus> statuses;

  int64_t hp = 0;
  int64_t lasting_shield = 0;
  int64_t timed_shield = 0;
  int wards = 0;
  int64_t energy = 0;
  int64_t free_casts = 0;
  // When the unit last used an ability with the trigger `energy`.
  std::optional<int64_t> last_energy_use;
  bool revived = false;
  bool dead = false;
  Owner* killer = nullptr;

  Timer attack_timer;
  Timer recharge;
  Timer shield_expiry;
  // The times until which attacks and skills are held, as by a freeze.
  int64_t attack_hold = 0;
  int64_t skill_hold = 0;
  int crit_counter = 0;
  int extra_attack_counter = 0;
  int dodge_counter = 0;

  int swings = 0;
  int64_t damage_dealt = 0;
};

inline bool Stands(const Owner& owner) { return owner.banner || owner.hp > 0; }

}  // namespace lanesim::reference

#endif  // LANESIM_TESTS_REFERENCE_OWNER_H_
