// A snapshot of one unit at one moment, for code outside the engine.

#ifndef LANESIM_SIM_ENGINE_OWNER_STATE_H_
#define LANESIM_SIM_ENGINE_OWNER_STATE_H_

#include <cstdint>
#include <vector>

#include "sim/engine/content.h"
#include "sim/engine/modifiers.h"

namespace lanesim::engine {

struct Stats {
  int32_t max_hp = 0;
  int32_t attack = 0;
  int32_t interval_ms = 0;
  int32_t defense = 0;

  friend bool operator==(const Stats&, const Stats&) = default;
};

struct StatusState {
  // An index into Content::statuses.
  int32_t status = 0;
  int32_t stacks = 0;
  // The expiry is 0 when the status lasts the whole battle.
  int32_t until_ms = 0;
};

struct OwnerState {
  int32_t hp = 0;
  bool dead = false;
  Lane lane = Lane::kFront;
  // Places count from 0 at the head of the front lane, the dead included.
  int32_t place = 0;
  // The fields below mean nothing once the unit is dead.
  Stats stats;
  BaseStats base;
  // These totals are not yet clamped to their ranges.
  TraitModifiers trait_totals;
  TacticalModifiers tactical_totals;
  int32_t lasting_shield = 0;
  int32_t timed_shield = 0;
  // The time is 0 when no expiry is set.
  int32_t timed_shield_until_ms = 0;
  // The times until which the unit's attacks and timer abilities are held.
  int32_t attack_hold_ms = 0;
  int32_t skill_hold_ms = 0;
  int32_t wards = 0;
  // The maximum is 0 if the unit has no pool.
  int32_t energy = 0;
  int32_t max_energy = 0;
  int32_t free_casts = 0;
  // Each copy of an aura that counts on the unit.
  std::vector<const Passive*> auras;
  // Statuses are sorted by their index.
  std::vector<StatusState> statuses;
};

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_OWNER_STATE_H_
