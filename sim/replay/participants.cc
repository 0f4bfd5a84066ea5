#include "sim/replay/participants.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/base/wire/writer.h"
#include "sim/catalog/enums.h"
#include "sim/engine/inputs.h"
#include "sim/engine/modifiers.h"
#include "sim/engine/result.h"
#include "sim/engine/set_up.h"
#include "sim/engine/set_up_observer.h"
#include "sim/replay/format.h"

namespace lanesim::replay {
namespace {

class PassiveCollector final : public engine::SetUpObserver {
 public:
  explicit PassiveCollector(Roster& roster) : roster_(roster) {}

  void OnCondition(size_t /*owner*/, const engine::Condition& /*condition*/,
                   int64_t /*found*/, bool /*holds*/) override {}
  void OnPassive(size_t /*owner*/, const engine::Passive& passive,
                 uint32_t targets) override {
    roster_.passives.push_back({&passive, targets});
  }

 private:
  Roster& roster_;
};

int32_t AmountOfTrait(const engine::Modifiers& modifiers, TraitField trait) {
  if (const auto* field =
          std::get_if<int32_t engine::TraitModifiers::*>(&trait))
    return modifiers.traits().**field;
  return modifiers.tactics().*
         std::get<int32_t engine::TacticalModifiers::*>(trait);
}

}  // namespace

void WriteStats(int field, const engine::Stats& stats, wire::Writer& out) {
  out.Message(field, [&] {
    out.Number(v1::Stats::kMaxHpFieldNumber, stats.max_hp);
    out.Number(v1::Stats::kAttackFieldNumber, stats.attack);
    out.Number(v1::Stats::kIntervalMsFieldNumber, stats.interval_ms);
    out.Number(v1::Stats::kDefenseFieldNumber, stats.defense);
  });
}

ObservedLineup SetUpObserved(const engine::Setting& setting,
                             const v1::Deck& message,
                             const engine::Deck& deck) {
  Roster roster;
  roster.placements.reserve(deck.placement_count);
  for (const auto* lane : {&message.front(), &message.mid(), &message.back()}) {
    for (const v1::Placement& placement : *lane) {
      const engine::Placement& placed =
          deck.placements[roster.placements.size()];
      roster.placements.push_back(
          {placed.unit, placed.stars, placement.custom().name()});
    }
  }
  PassiveCollector collector(roster);
  engine::Lineup lineup = engine::SetUp(setting, deck, &collector);
  return {std::move(roster), std::move(lineup)};
}

Participants::Participants(const catalog::Catalog& catalog,
                           const CauseIndex& causes,
                           const engine::Battle& battle, uint64_t seed)
    : catalog_(catalog),
      causes_(causes),
      battle_(battle),
      leading_side_(seed & 1) {
  ids_[engine::kSideA ^ leading_side_] = kBannerA;
  ids_[engine::kSideB ^ leading_side_] = kBannerB;
  owners_.reserve(size_t{2} * engine::kMaxPlacements);
  members_.reserve(size_t{2} * engine::kMaxPlacements);
}

void Participants::Add(engine::OwnerId owner, const Member& member) {
  ids_[owner] = kFirstUnit + static_cast<int32_t>(members_.size());
  owners_.push_back(owner);
  members_.push_back(member);
}

void Participants::AddDeck(const Roster& roster) {
  const int side = decks_++;
  for (int number = 0; number < std::ssize(roster.placements); ++number) {
    Add(engine::UnitId(side ^ leading_side_, number),
        {.side = side,
         .number = number,
         .unit = roster.placements[number].unit,
         .roster = &roster});
  }
}

void Participants::AddSummon(engine::OwnerId owner, engine::OwnerId summoner,
                             const engine::Summon& summon) {
  const uint32_t index = owner - engine::kFirstUnitId;
  Add(owner,
      {.side = static_cast<int>(index / engine::kMaxFielded ^ leading_side_),
       .number = static_cast<int>(index % engine::kMaxFielded),
       .unit = summon.unit,
       .summoner = IdOf(summoner),
       .summon_stars = summon.stars});
}

const Participants::Member& Participants::MemberOf(
    engine::OwnerId owner) const {
  return members_[IdOf(owner) - kFirstUnit];
}

void Participants::ForEachPassive(const Member& member, auto visit) const {
  if (member.roster != nullptr) {
    for (const auto& [passive, targets] : member.roster->passives) {
      if ((targets >> member.number & 1) != 0) visit(*passive);
    }
    return;
  }
  for (const engine::Passive& passive :
       catalog_.content().units[member.unit].entry.passives) {
    if (passive.conditions.empty() && !passive.aura &&
        passive.to.who() == engine::Who::kSelf &&
        passive.max_copies == engine::kUnlimited)
      visit(passive);
  }
}

void Participants::WriteStatus(const engine::StatusState& state,
                               wire::Writer& out) const {
  using Proto = v1::CarriedStatus;
  out.Text(Proto::kStatusFieldNumber, causes_.StatusId(state.status));
  out.Number(Proto::kStacksFieldNumber, state.stacks);
  out.Number(Proto::kUntilMsFieldNumber, state.until_ms);
}

void Participants::WriteIdentity(engine::OwnerId owner,
                                 wire::Writer& out) const {
  using Proto = v1::UnitState;
  const Member& member = MemberOf(owner);
  const Roster::Placement summoned = {.unit = member.unit,
                                      .stars = member.summon_stars};
  const Roster::Placement& placement =
      member.roster != nullptr ? member.roster->placements[member.number]
                               : summoned;
  out.Number(Proto::kIdFieldNumber, IdOf(owner));
  out.Number(Proto::kSideFieldNumber,
             member.side == engine::kSideA ? v1::SIDE_A : v1::SIDE_B);
  out.Number(Proto::kNumberFieldNumber, member.number);
  if (member.unit == engine::kNone) {
    out.Text(Proto::kNameFieldNumber, placement.custom_name);
  } else {
    const v1::Unit& entry = catalog_.proto().units(member.unit);
    out.Text(Proto::kUnitFieldNumber, entry.id());
    out.Text(Proto::kNameFieldNumber,
             entry.name().empty() ? entry.id() : entry.name());
    out.Text(Proto::kNameKoFieldNumber, entry.name_ko());
  }
  out.Number(Proto::kStarsFieldNumber, placement.stars);
  out.Number(Proto::kSummonerFieldNumber, member.summoner);
}

void Participants::WriteUnit(engine::OwnerId owner, wire::Writer& out) const {
  using Proto = v1::UnitState;
  const engine::OwnerState state = battle_.owner_state(owner);
  WriteIdentity(owner, out);
  out.Number(Proto::kLaneFieldNumber, catalog::ToProto(state.lane));
  out.Number(Proto::kPlaceFieldNumber, state.place);
  out.Number(Proto::kHpFieldNumber, state.hp);
  out.Flag(Proto::kDeadFieldNumber, state.dead);
  if (state.dead) return;
  WriteStats(Proto::kStatsFieldNumber, state.stats, out);
  out.Number(Proto::kLastingShieldFieldNumber, state.lasting_shield);
  out.Number(Proto::kTimedShieldFieldNumber, state.timed_shield);
  for (const engine::StatusState& status : state.statuses)
    out.Message(Proto::kStatusesFieldNumber, [&] { WriteStatus(status, out); });
  out.Number(Proto::kAttacksHeldUntilMsFieldNumber, state.attack_hold_ms);
  out.Number(Proto::kSkillsHeldUntilMsFieldNumber, state.skill_hold_ms);
  out.Number(Proto::kWardsFieldNumber, state.wards);
  if (state.max_energy == 0) return;
  out.Message(Proto::kPoolFieldNumber, [&] {
    out.Number(v1::PoolState::kEnergyFieldNumber, state.energy);
    out.Number(v1::PoolState::kMaxEnergyFieldNumber, state.max_energy);
    out.Number(v1::PoolState::kFreeCastsFieldNumber, state.free_casts);
  });
}

void Participants::WriteState(int32_t time_ms, wire::Writer& out) const {
  out.Number(v1::BattleState::kTimeMsFieldNumber, time_ms);
  for (const engine::OwnerId owner : owners_) {
    out.Message(v1::BattleState::kUnitsFieldNumber,
                [&] { WriteUnit(owner, out); });
  }
}

void Participants::WriteStatusOn(engine::OwnerId owner, int32_t status,
                                 wire::Writer& out) const {
  const engine::OwnerState state = battle_.owner_state(owner);
  WriteStatus(
      *std::ranges::find(state.statuses, status, &engine::StatusState::status),
      out);
}

CauseView Participants::CauseOfUnit(engine::OwnerId owner, v1::Via via) const {
  const int32_t unit = MemberOf(owner).unit;
  if (unit == engine::kNone) return {.via = via};
  return {.via = via,
          .kind = v1::ENTRY_KIND_UNIT,
          .entry = catalog_.proto().units(unit).id()};
}

CauseView Participants::CauseOfStatus(int32_t status, v1::Via via) const {
  return {.via = via,
          .kind = v1::ENTRY_KIND_STATUS,
          .entry = causes_.StatusId(status)};
}

std::vector<TraitGrant> Participants::GrantsOfTrait(engine::OwnerId owner,
                                                    TraitField trait,
                                                    int64_t healed) const {
  const engine::OwnerState state = battle_.owner_state(owner);
  std::vector<TraitGrant> grants;
  const int64_t hp = state.hp - healed;
  const auto add = [&](const engine::Passive& passive) {
    const int64_t pct = passive.while_hp_at_most_pct;
    const bool counts = pct == 0 || hp * 100 <= state.stats.max_hp * pct;
    const int32_t amount = AmountOfTrait(passive.modifiers, trait);
    if (counts && amount > 0)
      grants.push_back({.passive = &passive, .amount = amount});
  };
  ForEachPassive(MemberOf(owner), add);
  for (const engine::Passive* aura : state.auras) add(*aura);
  for (const engine::StatusState& carried : state.statuses) {
    const engine::Status& status = catalog_.content().statuses[carried.status];
    const int32_t amount =
        carried.stacks * AmountOfTrait(status.modifiers, trait);
    if (amount > 0)
      grants.push_back({.status = carried.status, .amount = amount});
  }
  return grants;
}

CauseView Participants::CauseOfTrait(engine::OwnerId owner, TraitField trait,
                                     v1::Via via, int64_t healed) const {
  const std::vector<TraitGrant> grants = GrantsOfTrait(owner, trait, healed);
  const auto most = std::ranges::max_element(grants, {}, &TraitGrant::amount);
  if (most == grants.end()) return {.via = via};
  return most->passive != nullptr
             ? CauseView::Of(causes_.Of(*most->passive), via)
             : CauseOfStatus(most->status, via);
}

}  // namespace lanesim::replay
