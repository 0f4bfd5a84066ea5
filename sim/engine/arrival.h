// Brings units onto the field: a whole lineup at the start, or a summon.

#ifndef LANESIM_SIM_ENGINE_ARRIVAL_H_
#define LANESIM_SIM_ENGINE_ARRIVAL_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "sim/engine/auras.h"
#include "sim/engine/bits.h"
#include "sim/engine/content.h"
#include "sim/engine/damage.h"
#include "sim/engine/field.h"
#include "sim/engine/limits.h"
#include "sim/engine/lineup.h"
#include "sim/engine/owner.h"
#include "sim/engine/side.h"
#include "sim/engine/stats.h"
#include "sim/engine/timers.h"
#include "sim/engine/unit.h"

namespace lanesim::engine {

// Adds the lineup's units to a side, and numbers them from `first_number`.
[[gnu::always_inline]] inline void AddUnits(Field& field, OwnerId role,
                                            size_t first_number,
                                            const LineupImage& lineup) {
  Side& side = field.sides[role];
  const size_t first_id = UnitId(role, first_number);
  side.fielded = first_number + lineup.placement_count;
  side.death_listeners |= UnitBit(first_id) * lineup.With(Trigger::kAllyDeath);
  field.sides[role ^ 1].death_listeners |=
      UnitBit(first_id) * lineup.With(Trigger::kEnemyDeath);

  Assume(lineup.owners.size() > 1);
  for (size_t id = first_id;
       const UnitImage& image : lineup.owners.subspan(1)) {
    Unit& unit = field.owners[id];
    static_cast<UnitImage&>(unit) = image;
    unit.guards = {};
    unit.id = static_cast<uint8_t>(id);
    unit.attack_timer = image.attack_timer.WithOwner(id);
    unit.other_timers = image.other_timers.WithOwner(id);
    field.queue.Fill(id, Earlier(unit.attack_timer, unit.other_timers));
    side.line[id++ - UnitId(role, 0)] = &unit;
  }
}

// Adds the lineup's abilities to a side that already holds `count` abilities.
[[gnu::always_inline]] inline void AddAbilities(Side& side, size_t count,
                                                const LineupImage& lineup) {
  side.ability_count = count + lineup.abilities.size();
  if (lineup.abilities.empty()) return;
  std::memcpy(&side.abilities[count], lineup.abilities.data(),
              lineup.abilities.size_bytes());
}

[[gnu::always_inline]] inline void DeploySide(Field& field, OwnerId role,
                                              const LineupImage& lineup) {
  AddUnits(field, role, 0, lineup);
  Side& side = field.sides[role];
  side.in_lane = lineup.in_lane;
  side.SetStanding((Places{1} << lineup.placement_count) - 1);

  // The banner's other fields are the same in every battle, so are not copied.
  const UnitImage& image = lineup.owners.front();
  Unit& banner = field.owners[role];
  banner.traits = image.traits;
  banner.details = image.details;
  banner.other_timers = image.other_timers.WithOwner(role);
  field.queue.Fill(role, banner.other_timers);
  side.other_death_listeners |=
      uint64_t{image.Has(TraitOf(Trigger::kAllyDeath))} << role;
  field.sides[role ^ 1].other_death_listeners |=
      uint64_t{image.Has(TraitOf(Trigger::kEnemyDeath))} << role;
}

// Puts two decks on the field. Their timers are set as for the speed tie-break.
// A goes first whichever leads, since a batch often keeps it from one battle to
// the next, and the processor then guesses its loops.
[[gnu::always_inline]] inline void Deploy(Field& field, const LineupImage& a,
                                          const LineupImage& b,
                                          OwnerId role_of_a) {
  field.queue.Reset();
  for (Side& side : field.sides) {
    side.death_listeners = 0;
    side.other_death_listeners =
        field.setting->summons_mourn() ? kMaybeSummons : 0;
  }
  DeploySide(field, role_of_a, a);
  DeploySide(field, role_of_a ^ 1, b);
  AddAbilities(field.sides[role_of_a], 0, a);
  AddAbilities(field.sides[role_of_a ^ 1], 0, b);
  field.queue.ScanAll();
}

// Gives the units that AddUnits has just added their pools and their tactical
// totals, and adds the lineup's auras.
[[gnu::noinline]] inline void AddTactics(GeneralField& field, OwnerId role,
                                         uint32_t first_number,
                                         const LineupImage& lineup) {
  for (int index = 0; index < lineup.placement_count; ++index) {
    Unit& unit = field.owners[UnitId(role, first_number + index)];
    unit.tactics = {};
    if (lineup.tactics == nullptr) continue;
    ChangeTactics(field, unit, lineup.tactics->totals[index], 1);
    unit.tactics.energy = std::clamp(unit.tactics.totals.energy_start, 0,
                                     unit.tactics.max_energy());
  }
  if (lineup.tactics == nullptr) return;
  for (const auto& [passive, holder] : lineup.tactics->auras) {
    AddAura(field, *passive,
            holder == kNone ? role : UnitId(role, first_number + holder));
  }
}

// Completes Deploy for a tactical battle.
inline void DeployTactics(GeneralField& field, const LineupImage& leader,
                          const LineupImage& follower) {
  field.taunting = field.may_cast = 0;
  field.auras.clear();
  AddTactics(field, kLeader, 0, leader);
  AddTactics(field, kFollower, 0, follower);
}

// Takes the uses from the surplus copies among the side's newest abilities,
// which begin at `first`.
inline void LimitCopies(Field& field, Side& side, uint32_t first) {
  const std::span all(side.abilities.data(), side.ability_count);
  field.work -= first / 8;
  for (HeldAbility& held : all.subspan(first)) {
    if (IsSurplusCopy(*held.ability, all.first(first))) held.uses_left = 0;
  }
}

void SummonUnit(AnyField auto& field, const Unit& summoner, int32_t index) {
  Side& side = *summoner.allies;
  const uint32_t number = side.fielded;
  if (number == kMaxFielded) {
    Record(
        field,
        {.kind = Did::kSummonRefused, .source = summoner.id, .summon = index});
    return;
  }
  const uint32_t first_ability = side.ability_count;
  field.queue.Cover(number);
  const LineupImage& lineup = field.setting->summon(index).image();
  AddUnits(field, side.role, number, lineup);
  AddAbilities(side, first_ability, lineup);
  if constexpr (TacticalField<decltype(field)>) {
    if (field.tactical) {
      AddTactics(field, side.role, number, lineup);
      LimitCopies(field, side, first_ability);
    }
  }

  Unit& unit = *side.line[number];
  UnitDetails& details = field.MutableDetails(unit);
  for (uint16_t& start : details.trigger_starts) start += first_ability;
  details.credited_owner =
      summoner.details->credited_owner.value_or(summoner.id);
  JoinLane(side);
  ReviewEnd(field);
  Record(field, {.kind = Did::kSummon,
                 .source = summoner.id,
                 .target = unit.id,
                 .summon = index});
  ReviewHp(field, unit);
  SetFirstTimers(field, unit);
}

}  // namespace lanesim::engine

#endif  // LANESIM_SIM_ENGINE_ARRIVAL_H_
