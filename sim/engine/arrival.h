// Bringing units onto the field: a whole lineup at the start, or a summon.

#ifndef LANESIM_SIM_ENGINE_ARRIVAL_H_
#define LANESIM_SIM_ENGINE_ARRIVAL_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/field.h"
#include "sim/engine/limits.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner.h"
#include "sim/engine/side.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// Copies one owner of a lineup into the field.
[[gnu::always_inline]] inline Unit& Seat(Field& field, const Unit& image,
                                         OwnerId role, size_t id) {
  Unit& owner = field.owners[id];
  owner = image;
  owner.id = static_cast<uint8_t>(id);
  owner.allies = &field.sides[role];
  owner.enemies = &field.sides[role ^ 1];
  field.queue.Set(id, Earlier(image.attack_timer, image.other_timers));
  return owner;
}

// Adds the lineup's units after those that the side has fielded, and all of the
// lineup's abilities.
[[gnu::always_inline]] inline void Enlist(Field& field, OwnerId role,
                                          const Lineup& lineup) {
  Side& side = field.sides[role];
  const size_t first_number = side.fielded;
  const size_t first_id = UnitId(role, side.fielded);
  const size_t count = lineup.placement_count;
  side.fielded += count;
  side.mourners |= UnitBit(first_id) * lineup.With(Trigger::kAllyDeath);
  field.sides[role ^ 1].mourners |=
      UnitBit(first_id) * lineup.With(Trigger::kEnemyDeath);

  const Unit* images = &lineup.owners[1];
  for (size_t n = 0; n < count; ++n) {
    side.line[first_number + n] = &Seat(field, images[n], role, first_id + n);
  }
  std::ranges::copy(lineup.abilities,
                    side.abilities.begin() + side.ability_count);
  side.ability_count += lineup.abilities.size();
  for (const size_t n : Bits(lineup.alarmed))
    ReviewHp(field, field.owners[first_id + n]);
}

// Puts two decks on the field. Their timers are set as for the speed tie-break.
inline void Deploy(Field& field, const Lineup& leader, const Lineup& follower) {
  field.queue.Reset(std::max(leader.placement_count, follower.placement_count));
  const auto banner_has = [](const Lineup& lineup, Trigger trigger) -> uint32_t {
    return lineup.owners.front().Has(TraitOf(trigger)) ? 1 : 0;
  };
  field.sides[kLeader].mourning_banners =
      banner_has(leader, Trigger::kAllyDeath) | banner_has(follower, Trigger::kEnemyDeath) << 1;
  field.sides[kFollower].mourning_banners =
      banner_has(leader, Trigger::kEnemyDeath) | banner_has(follower, Trigger::kAllyDeath) << 1;
  for (Side& side : field.sides) side.mourners = 0;

  const auto deploy = [&](OwnerId role, const Lineup& lineup) __attribute__((always_inline)) {
    Side& side = field.sides[role];
    side.fielded = side.ability_count = 0;
    side.in_lane = lineup.in_lane;
    side.standing = (Places{1} << lineup.placement_count) - 1;
    Seat(field, lineup.owners.front(), role, role);
    Enlist(field, role, lineup);
  };
  deploy(kLeader, leader);
  deploy(kFollower, follower);
}

[[gnu::noinline]] void SummonUnit(AnyField auto& field, const Unit& summoner,
                                  int32_t index) {
  Side& side = *summoner.allies;
  const uint32_t number = side.fielded;
  if (number == kMaxFielded) return;
  const uint32_t first_ability = side.ability_count;
  field.queue.Cover(number);
  Enlist(field, side.role, field.setting->summon(index));

  Unit& unit = *side.line[number];
  Sheet& sheet = field.OwnSheet(unit);
  for (uint16_t& start : sheet.trigger_starts) start += first_ability;
  sheet.patron = summoner.sheet->patron.value_or(summoner.id);
  JoinLane(side);
  SetFirstTimers(field, unit);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ARRIVAL_H_
