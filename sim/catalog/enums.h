// Converts enum values between the engine's types and the schema's. Actions are
// converted by their table, in actions.h.
//
// Each pair of enums is matched once, in a switch over the engine's values, and
// FromProto is worked out from that switch while compiling. So a value that is
// added to the engine alone fails -Wswitch, and one that is added to the schema
// alone fails to compile in Inverse.

#ifndef LANESIM_SIM_CATALOG_ENUMS_H_
#define LANESIM_SIM_CATALOG_ENUMS_H_

#include <array>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/engine/content.h"
#include "sim/engine/inputs.h"

namespace lanesim::catalog {

constexpr v1::Lane ToProto(engine::Lane value) {
  switch (value) {
    case engine::Lane::kFront:
      return v1::LANE_FRONT;
    case engine::Lane::kMid:
      return v1::LANE_MID;
    case engine::Lane::kBack:
      return v1::LANE_BACK;
  }
  __builtin_unreachable();
}

constexpr v1::Who ToProto(engine::Who value) {
  switch (value) {
    case engine::Who::kSelf:
      return v1::WHO_SELF;
    case engine::Who::kOther:
      return v1::WHO_OTHER;
    case engine::Who::kAllies:
      return v1::WHO_ALLIES;
    case engine::Who::kEnemies:
      return v1::WHO_ENEMIES;
    case engine::Who::kFirstEnemy:
      return v1::WHO_FIRST_ENEMY;
    case engine::Who::kWeakestAlly:
      return v1::WHO_WEAKEST_ALLY;
    case engine::Who::kRandomAlly:
      return v1::WHO_RANDOM_ALLY;
    case engine::Who::kRandomEnemy:
      return v1::WHO_RANDOM_ENEMY;
    case engine::Who::kNeighbors:
      return v1::WHO_NEIGHBORS;
    case engine::Who::kLaneAhead:
      return v1::WHO_LANE_AHEAD;
    case engine::Who::kLaneBehind:
      return v1::WHO_LANE_BEHIND;
    case engine::Who::kLowestHpEnemy:
      return v1::WHO_LOWEST_HP_ENEMY;
    case engine::Who::kHighestAttackEnemy:
      return v1::WHO_HIGHEST_ATTACK_ENEMY;
  }
  __builtin_unreachable();
}

constexpr v1::Count ToProto(engine::Count value) {
  switch (value) {
    case engine::Count::kEnemyStacks:
      return v1::COUNT_ENEMY_STACKS;
    case engine::Count::kSwings:
      return v1::COUNT_SWINGS;
    case engine::Count::kFallenAllies:
      return v1::COUNT_FALLEN_ALLIES;
    case engine::Count::kEnergySpent:
      return v1::COUNT_ENERGY_SPENT;
  }
  __builtin_unreachable();
}

constexpr v1::Trigger ToProto(engine::Trigger value) {
  switch (value) {
    case engine::Trigger::kStart:
      return v1::TRIGGER_START;
    case engine::Trigger::kTimer:
      return v1::TRIGGER_TIMER;
    case engine::Trigger::kAttack:
      return v1::TRIGGER_ATTACK;
    case engine::Trigger::kHit:
      return v1::TRIGGER_HIT;
    case engine::Trigger::kLowHp:
      return v1::TRIGGER_LOW_HP;
    case engine::Trigger::kKill:
      return v1::TRIGGER_KILL;
    case engine::Trigger::kDeath:
      return v1::TRIGGER_DEATH;
    case engine::Trigger::kAllyDeath:
      return v1::TRIGGER_ALLY_DEATH;
    case engine::Trigger::kEnemyDeath:
      return v1::TRIGGER_ENEMY_DEATH;
    case engine::Trigger::kStatusApplied:
      return v1::TRIGGER_STATUS_APPLIED;
    case engine::Trigger::kAllySkill:
      return v1::TRIGGER_ALLY_SKILL;
    case engine::Trigger::kAllyCast:
      return v1::TRIGGER_ALLY_CAST;
    case engine::Trigger::kEnemyCast:
      return v1::TRIGGER_ENEMY_CAST;
    case engine::Trigger::kEnergy:
      return v1::TRIGGER_ENERGY;
    case engine::Trigger::kOrderGiven:
      return v1::TRIGGER_ORDER_GIVEN;
    case engine::Trigger::kOrderStep:
      return v1::TRIGGER_ORDER_STEP;
    case engine::Trigger::kOrderDone:
      return v1::TRIGGER_ORDER_DONE;
    // No catalog can name this trigger, so it must stay the engine's last.
    case engine::Trigger::kRecharge:
      return v1::TRIGGER_UNSPECIFIED;
  }
  __builtin_unreachable();
}

constexpr v1::When ToProto(engine::When value) {
  switch (value) {
    case engine::When::kAlways:
      return v1::WHEN_UNSPECIFIED;
    case engine::When::kAllyHurt:
      return v1::WHEN_ALLY_HURT;
    case engine::When::kAlliesAtMost:
      return v1::WHEN_ALLIES_AT_MOST;
    case engine::When::kEnemiesAtLeast:
      return v1::WHEN_ENEMIES_AT_LEAST;
  }
  __builtin_unreachable();
}

// Returns the engine's value that `kToProto` maps to `value`. The engine's enum
// must have `kCount` values, and `value` must stand for one of them.
template <typename Engine, typename Proto, int kCount,
          Proto (*kToProto)(Engine) = ToProto>
Engine Inverse(Proto value) {
  static constexpr auto kTable = [] {
    std::array<Engine, kCount + 1> table = {};
    for (int i = 0; i < kCount; ++i)
      table[kToProto(static_cast<Engine>(i))] = static_cast<Engine>(i);
    return table;
  }();
  return kTable[value];
}

// Each of these needs a valid value. Only v1::When may be unspecified.
inline engine::Lane FromProto(v1::Lane value) {
  return Inverse<engine::Lane, v1::Lane, v1::Lane_MAX>(value);
}
inline engine::Who FromProto(v1::Who value) {
  return Inverse<engine::Who, v1::Who, v1::Who_MAX>(value);
}
inline engine::Count FromProto(v1::Count value) {
  return Inverse<engine::Count, v1::Count, v1::Count_MAX>(value);
}
inline engine::Trigger FromProto(v1::Trigger value) {
  return Inverse<engine::Trigger, v1::Trigger, v1::Trigger_MAX>(value);
}
inline engine::When FromProto(v1::When value) {
  return Inverse<engine::When, v1::When, v1::When_ARRAYSIZE>(value);
}

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_ENUMS_H_
