// Answers the questions about an ability that the catalog's check, the
// descriptions, the bots and the studies all ask. All functions are
// thread-safe.

#ifndef LANESIM_SIM_CATALOG_ABILITY_TRAITS_H_
#define LANESIM_SIM_CATALOG_ABILITY_TRAITS_H_

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::catalog {

// Returns whether each use of the ability is a cast.
inline bool HasCost(const v1::Ability& ability) {
  return ability.energy_cost() != 0 || ability.spends_all_energy();
}

// Returns whether the selector chooses allies by where its owner stands.
inline bool SelectsByPosition(v1::Who who) {
  return who == v1::WHO_NEIGHBORS || who == v1::WHO_LANE_AHEAD ||
         who == v1::WHO_LANE_BEHIND;
}

// Returns whether the selector chooses an enemy by its HP or its attack.
inline bool SelectsEnemyByStat(v1::Who who) {
  return who == v1::WHO_LOWEST_HP_ENEMY || who == v1::WHO_HIGHEST_ATTACK_ENEMY;
}

// Returns whether the selector can choose enemies of the owner of an ability
// with the trigger `on`. It then chooses no allies, except that the `other` of
// TRIGGER_STATUS_APPLIED may be on either side.
inline bool SelectsEnemies(v1::Who who, v1::Trigger on) {
  if (who == v1::WHO_OTHER) {
    return on != v1::TRIGGER_ALLY_DEATH && on != v1::TRIGGER_ALLY_SKILL &&
           on != v1::TRIGGER_ALLY_CAST;
  }
  return who == v1::WHO_ENEMIES || who == v1::WHO_FIRST_ENEMY ||
         who == v1::WHO_RANDOM_ENEMY || SelectsEnemyByStat(who);
}

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_ABILITY_TRAITS_H_
