// A catalog as the engine reads it: plain data, with indexes in place of ids.
//
// The engine trusts it. Whoever fills it in has checked it against the limits
// of docs/catalog.md, as sim/catalog does.

#ifndef LANESIM_SIM_ENGINE_CONTENT_H_
#define LANESIM_SIM_ENGINE_CONTENT_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "sim/engine/modifiers.h"

namespace lanesim::engine {

enum class Lane : uint8_t { kFront, kMid, kBack };
inline constexpr int kLaneCount = 3;

// Grades are 1 to 31. Tags are any numbers from 1.
inline constexpr int kNoGrade = 0;
inline constexpr int kNoTag = 0;
inline constexpr int32_t kUnlimited = std::numeric_limits<int32_t>::max();

// Stands for any status, in place of an index into Content::statuses.
inline constexpr int32_t kAnyStatus = -1;

// The default matches every unit.
struct Filter {
  // Bit n stands for the Lane of value n.
  uint8_t lanes = (1 << kLaneCount) - 1;
  uint8_t grade = kNoGrade;
  int32_t tag = kNoTag;
  int32_t interval_at_most_ms = kUnlimited;
  // Only elaborate abilities use the fields below.
  int32_t status = kAnyStatus;
  uint8_t hp_at_most_pct = 100;
  bool in_order_lane = false;

  friend bool operator==(const Filter&, const Filter&) = default;
};

enum class Who : uint8_t {
  kSelf,
  kOther,
  kAllies,
  kEnemies,
  kFirstEnemy,
  kWeakestAlly,
  kRandomAlly,
  kRandomEnemy,
  kNeighbors,
  kLaneAhead,
  kLaneBehind,
  kLowestHpEnemy,
  kHighestAttackEnemy,
};

// Says which units an effect or a passive goes to. It works out in advance the
// tests that target selection makes.
class Selector {
 public:
  // The default serves an action that takes no `to`.
  Selector() = default;
  Selector(Who who, const Filter& filter)
      : who_(who),
        hostile_(who == Who::kEnemies || who == Who::kFirstEnemy ||
                 who == Who::kRandomEnemy || who == Who::kLowestHpEnemy ||
                 who == Who::kHighestAttackEnemy),
        filtered_(filter != Filter()),
        is_one_unit_(!filtered_ && (who == Who::kSelf || who == Who::kOther)),
        is_whole_side_(!filtered_ &&
                       (who == Who::kAllies || who == Who::kEnemies)),
        filter_(filter) {}

  Who who() const { return who_; }
  const Filter& filter() const { return filter_; }
  // Returns whether the selector names an enemy or enemies.
  bool hostile() const { return hostile_; }
  bool filtered() const { return filtered_; }
  // Returns whether the selector is `self` or `other`, with no filter.
  bool is_one_unit() const { return is_one_unit_; }
  // Returns whether the selector is `allies` or `enemies`, with no filter.
  bool is_whole_side() const { return is_whole_side_; }

 private:
  Who who_ = Who::kSelf;
  bool hostile_ = false;
  bool filtered_ = false;
  bool is_one_unit_ = false;
  bool is_whole_side_ = false;
  Filter filter_;
};

struct Condition {
  enum class Kind : uint8_t { kCount, kTotalHp, kDistinctGrades, kOwnLane };

  Kind kind = Kind::kCount;
  // With kOwnLane, the filter's `lanes` holds the one lane.
  Filter filter;
  // With kDistinctGrades, the threshold is a number of grades.
  int32_t at_least = 0;
};

enum class Action : uint8_t {
  kDamage,
  kHeal,
  kShield,
  kStatus,
  kSummon,
  kFreeze,
  kStopTime,
  kPull,
  kMimic,
  // Only elaborate abilities use the actions below.
  kTick,
  kStripShields,
  kDispel,
  kWard,
  kDelaySkills,
  kMove,
  kGiveEnergy,
  kDrainEnergy,
  kStealEnergy,
  kFreeCast,
  kExecute,
};
inline constexpr int kPlainActionCount = static_cast<int>(Action::kTick);

constexpr bool IsDebuff(Action action) {
  return action == Action::kStatus || action == Action::kFreeze ||
         action == Action::kStopTime || action == Action::kDelaySkills ||
         action == Action::kDrainEnergy || action == Action::kStealEnergy;
}

constexpr bool SelectsTargets(Action action) {
  return action != Action::kSummon && action != Action::kMimic;
}

enum class Count : uint8_t {
  kEnemyStacks,
  kSwings,
  kFallenAllies,
  kEnergySpent
};

// Adds `amount` to the effect's amount for each thing that `count` counts.
struct Scaling {
  Count count = Count::kSwings;
  int32_t status = 0;
  int32_t amount = 0;
};

struct Effect {
  Action action = Action::kDamage;
  // kSummon and kMimic leave the selector at its default.
  Selector to;
  int32_t amount = 0;
  int32_t attack_pct = 0;
  bool ignores_defense = false;
  int32_t duration_ms = 0;
  // An index into Content::statuses, or kAnyStatus.
  int32_t status = 0;
  // An index into Content::summons.
  int32_t summon = 0;

  // Only elaborate abilities use the fields below. `lane` is where kMove goes.
  Lane lane = Lane::kFront;
  bool repeat_on_kill = false;
  int32_t times = 1;
  int32_t share_pct = 0;
  Scaling per;
  int32_t bonus_pct = 0;
  Filter bonus_against;
  int32_t max_hp_pct = 0;
  int32_t missing_hp_pct = 0;
  int32_t own_max_hp_pct = 0;
  // kExecute downs a target at or below this share of its max HP.
  int32_t hp_pct = 0;
  // This replaces `times` unless it is 0.
  int32_t once_per_energy = 0;
  // If this is set, `summon` is the first of three, one for each star level.
  bool inherits_stars = false;
};

enum class Trigger : uint8_t {
  kStart,
  kTimer,
  kAttack,
  kHit,
  kLowHp,
  kKill,
  kDeath,
  kAllyDeath,
  kEnemyDeath,
  kStatusApplied,
  kAllySkill,
  // The triggers below have no group of their own (see GroupOf).
  kAllyCast,
  kEnemyCast,
  kEnergy,
  kOrderGiven,
  kOrderStep,
  kOrderDone,
  // Only Content::recharge has this trigger.
  kRecharge,
};
// An owner keeps its abilities in this many groups.
inline constexpr int kTriggerCount = static_cast<int>(Trigger::kAllyCast);

// Returns the trigger in whose group an owner keeps an ability with the trigger
// `on`. Rare triggers share a group, so that they cost other decks nothing.
constexpr Trigger GroupOf(Trigger on) {
  if (on < Trigger::kAllyCast) return on;
  return on <= Trigger::kEnemyCast ? Trigger::kAllySkill : Trigger::kTimer;
}

struct Passive {
  std::vector<Condition> conditions;
  Modifiers modifiers;
  Selector to;
  // The threshold is 0 when the passive always counts.
  int32_t while_hp_at_most_pct = 0;
  int32_t max_copies = kUnlimited;
  bool aura = false;
};

// A triggered ability.
struct Ability {
  bool has_cost() const { return energy_cost > 0 || spends_all_energy; }

  std::vector<Condition> conditions;
  Trigger on = Trigger::kStart;
  int32_t every_ms = 0;
  int32_t hp_pct = 0;
  int32_t chance_pct = 100;
  int32_t max_uses = kUnlimited;
  std::vector<Effect> effects;

  // An elaborate ability uses a further mechanic (docs/rules.md, "Further
  // mechanics"). Any other ability is plain, and runs on a faster path.
  bool elaborate = false;
  int32_t every_nth = 1;
  // Trigger::kStatusApplied reacts only to this status.
  int32_t status = kAnyStatus;
  int32_t energy_cost = 0;
  bool spends_all_energy = false;

  int32_t max_copies = kUnlimited;
  // The ability needs a tactical battle (see field.h), for itself or for what
  // it applies or summons.
  bool tactical = false;
};

// The abilities of one catalog entry. Each list is in the catalog's order.
struct AbilitySet {
  std::vector<Passive> passives;
  std::vector<Ability> abilities;
  // A deck holds at most this many copies of an artifact.
  int32_t max_copies = kUnlimited;
};

struct Status {
  int32_t duration_ms = 0;
  int32_t max_stacks = 1;
  // The period is 0 when the status has no tick.
  int32_t tick_every_ms = 0;
  int32_t tick_damage = 0;
  int32_t tick_damage_max_hp_pct = 0;
  int32_t tick_heal = 0;
  Modifiers modifiers;
};

struct BaseStats {
  int32_t hp = 1;
  int32_t attack = 0;
  int32_t interval_ms = 1;

  friend bool operator==(const BaseStats&, const BaseStats&) = default;
};

struct UnitKind {
  BaseStats listed;
  uint8_t grade = kNoGrade;
  std::vector<int32_t> tags;
  AbilitySet entry;
  // The listed pool, as the modifiers that it adds to.
  std::optional<TacticalModifiers> energy;
};

// A unit that some effect summons, and where it arrives.
struct Summon {
  // An index into Content::units.
  int32_t unit = 0;
  Lane lane = Lane::kFront;
  int32_t stars = 1;
};

struct Terrain {
  int32_t extra_time_ms = 0;
  AbilitySet entry;
};

// A kind of lane order (docs/rules.md, "Lane orders").
struct Order {
  int32_t cost = 0;
  std::optional<Selector> needs;
  int32_t steps = 0;
  int32_t every_ms = 0;
  int32_t upkeep = 0;
  AbilitySet entry;
};

struct OrderRules {
  int32_t supply = 0;
  int32_t opens_at_ms = 0;
  int32_t repeat_after_ms = 0;
};

struct Perk {
  bool has_timer() const { return !levels.front().abilities.empty(); }

  // The first element is level 1.
  std::vector<AbilitySet> levels;
};

struct Content {
  // Statuses are sorted bytewise by id, which is the order of their timers.
  std::vector<Status> statuses;
  // The other kinds are in the catalog's order.
  std::vector<UnitKind> units;
  std::vector<AbilitySet> equipment;
  std::vector<AbilitySet> artifacts;
  std::vector<AbilitySet> synergies;
  std::vector<Terrain> terrain;
  std::vector<Summon> summons;
  std::vector<Order> orders;
  std::vector<Perk> perks;
  OrderRules order_rules;
  // This is true if anything repeats a timer ability, or reacts to one.
  bool elaborate_skills = false;
  bool has_auras = false;
  // A deck may have this many placements in one lane. The engine does not
  // check.
  int32_t max_units_per_lane = kUnlimited;
  // A unit with a pool holds this as its first timer ability, which gives it a
  // timer at no cost to other units.
  Ability recharge = {.on = Trigger::kRecharge};
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_CONTENT_H_
