// Bringing units onto the field: a whole lineup at the start, or a summon.

#ifndef LANESIM_SIM_ENGINE_ARRIVAL_H_
#define LANESIM_SIM_ENGINE_ARRIVAL_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/engine/content.h"
#include "sim/engine/field.h"
#include "sim/engine/limits.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner.h"
#include "sim/engine/side.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

inline Side& Opposite(Field& field, const Side& side) {
  return field.sides[side.role ^ 1];
}

// Copies one owner of a lineup into the field.
inline Unit& Seat(Field& field, Side& side, const Unit& image, OwnerId id) {
  Unit& owner = field.owners[id];
  owner = image;
  owner.id = owner.patron = static_cast<uint8_t>(id);
  owner.allies = &side;
  owner.enemies = &Opposite(field, side);
  owner.first_ability += side.ability_count;
  field.queue.Set(id, Earlier(image.attack_timer, image.other_timers));
  return owner;
}

// Adds the lineup's units after those that the side has fielded, and all of the
// lineup's abilities.
inline void Enlist(Field& field, Side& side, const Lineup& lineup) {
  const UnitSet first = UnitBit(UnitId(side.role, side.fielded));
  const auto with = [&](Trigger trigger) {
    return first * lineup.with_trigger[static_cast<size_t>(trigger)];
  };
  side.mourners |= with(Trigger::kAllyDeath);
  Opposite(field, side).mourners |= with(Trigger::kEnemyDeath);
  field.low |= first * lineup.low;

  uint32_t number = side.fielded;
  for (const Unit& image : std::span(lineup.owners).subspan(1)) {
    side.line[number] = &Seat(field, side, image, UnitId(side.role, number));
    ++number;
  }
  side.fielded = number;
  field.queue.Cover(number);
  std::ranges::copy(lineup.abilities,
                    side.abilities.begin() + side.ability_count);
  side.ability_count += lineup.abilities.size();
}

// Puts a deck on an empty side. Its timers are set as for the speed tie-break.
inline void Deploy(Field& field, Side& side, const Lineup& lineup) {
  Seat(field, side, lineup.owners.front(), side.role);
  Enlist(field, side, lineup);
  side.in_lane = lineup.in_lane;
  side.standing = (Places{1} << side.fielded) - 1;
}

inline void SummonUnit(Field& field, const Unit& summoner, int32_t index) {
  Side& side = *summoner.allies;
  if (side.fielded == kMaxFielded) return;
  Enlist(field, side, field.setting->summon(index));
  Unit& unit = *side.line[side.fielded - 1];
  unit.patron = summoner.patron;
  JoinLane(side);
  SetFirstTimers(field, unit);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ARRIVAL_H_
