#include "sim/replay/participants.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/enums.h"
#include "sim/engine/inputs.h"
#include "sim/engine/result.h"
#include "sim/engine/set_up.h"
#include "sim/replay/format.h"

namespace lanesim::replay {

v1::Stats ToProto(const engine::Stats& stats) {
  v1::Stats message;
  message.set_max_hp(stats.max_hp);
  message.set_attack(stats.attack);
  message.set_interval_ms(stats.interval_ms);
  message.set_defense(stats.defense);
  return message;
}

ObservedLineup::ObservedLineup(const engine::Setting& setting,
                               const engine::Deck& deck)
    : passives(deck.placement_count),
      lineup(engine::SetUp(setting, deck, this)) {}

void ObservedLineup::OnPassive(size_t /*owner*/, const engine::Passive& passive,
                               uint32_t targets) {
  for (size_t number = 0; number < passives.size(); ++number) {
    if ((targets >> number & 1) != 0) passives[number].push_back(&passive);
  }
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
}

Participants::Member& Participants::Add(engine::OwnerId owner, int side,
                                        int number, int32_t unit) {
  ids_[owner] = kFirstUnit + static_cast<int32_t>(members_.size());
  owners_.push_back(owner);
  Member& member = members_.emplace_back();
  v1::UnitState& identity = member.identity;
  identity.set_id(ids_[owner]);
  identity.set_side(side == engine::kSideA ? v1::SIDE_A : v1::SIDE_B);
  identity.set_number(number);
  identity.set_stars(1);
  if (unit != engine::kNone) {
    const v1::Unit& entry = catalog_.proto().units(unit);
    identity.set_unit(entry.id());
    identity.set_name(entry.name().empty() ? entry.id() : entry.name());
    identity.set_name_ko(entry.name_ko());
  }
  return member;
}

void Participants::AddDeck(const v1::Deck& deck,
                           const GivenPassives& passives) {
  const int side = decks_++;
  int number = 0;
  for (const auto* lane : {&deck.front(), &deck.mid(), &deck.back()}) {
    for (const v1::Placement& placement : *lane) {
      Member& member = Add(engine::UnitId(side ^ leading_side_, number), side,
                           number, catalog_.ids().units.Find(placement.unit()));
      member.passives = passives[number++];
      member.identity.set_stars(std::max(placement.stars(), 1));
      if (placement.has_custom())
        member.identity.set_name(placement.custom().name());
    }
  }
}

void Participants::AddSummon(engine::OwnerId owner, engine::OwnerId summoner,
                             const engine::Summon& summon) {
  const uint32_t index = owner - engine::kFirstUnitId;
  Member& member =
      Add(owner, static_cast<int>(index / engine::kMaxFielded ^ leading_side_),
          static_cast<int>(index % engine::kMaxFielded), summon.unit);
  member.identity.set_summoner(IdOf(summoner));
  for (const engine::Passive& passive :
       catalog_.content().units[summon.unit].entry.passives) {
    if (passive.conditions.empty() && passive.to.who() == engine::Who::kSelf)
      member.passives.push_back(&passive);
  }
}

const Participants::Member& Participants::MemberOf(
    engine::OwnerId owner) const {
  return members_[IdOf(owner) - kFirstUnit];
}

v1::CarriedStatus Participants::ToProto(
    const engine::StatusState& state) const {
  v1::CarriedStatus message;
  message.set_status(causes_.StatusId(state.status));
  message.set_stacks(state.stacks);
  message.set_until_ms(state.until_ms);
  return message;
}

v1::UnitState Participants::StateOf(engine::OwnerId owner) const {
  const engine::OwnerState state = battle_.owner_state(owner);
  v1::UnitState message = MemberOf(owner).identity;
  message.set_lane(catalog::ToProto(state.lane));
  message.set_place(state.place);
  message.set_hp(state.hp);
  message.set_dead(state.dead);
  if (state.dead) return message;
  *message.mutable_stats() = replay::ToProto(state.stats);
  message.set_lasting_shield(state.lasting_shield);
  message.set_timed_shield(state.timed_shield);
  for (const engine::StatusState& status : state.statuses)
    *message.add_statuses() = ToProto(status);
  message.set_attacks_held_until_ms(state.attack_hold_ms);
  message.set_skills_held_until_ms(state.skill_hold_ms);
  message.set_wards(state.wards);
  return message;
}

v1::BattleState Participants::State(int32_t time_ms) const {
  v1::BattleState state;
  state.set_time_ms(time_ms);
  for (const engine::OwnerId owner : owners_)
    *state.add_units() = StateOf(owner);
  return state;
}

v1::CarriedStatus Participants::StatusOn(engine::OwnerId owner,
                                         int32_t status) const {
  const engine::OwnerState state = battle_.owner_state(owner);
  return ToProto(
      *std::ranges::find(state.statuses, status, &engine::StatusState::status));
}

v1::Cause Participants::CauseOfAttack(engine::OwnerId owner) const {
  v1::Cause cause;
  cause.set_via(v1::VIA_ATTACK);
  cause.set_entry(MemberOf(owner).identity.unit());
  if (!cause.entry().empty()) cause.set_kind(v1::ENTRY_KIND_UNIT);
  return cause;
}

v1::Cause Participants::CauseOfStatus(int32_t status, v1::Via via) const {
  v1::Cause cause;
  cause.set_via(via);
  cause.set_kind(v1::ENTRY_KIND_STATUS);
  cause.set_entry(causes_.StatusId(status));
  return cause;
}

std::vector<TraitGrant> Participants::GrantsOfTrait(
    engine::OwnerId owner, int32_t engine::TraitModifiers::* trait,
    int64_t healed) const {
  const engine::OwnerState state = battle_.owner_state(owner);
  std::vector<TraitGrant> grants;
  const int64_t hp = state.hp - healed;
  for (const engine::Passive* passive : MemberOf(owner).passives) {
    const int64_t pct = passive->while_hp_at_most_pct;
    const bool counts = pct == 0 || hp * 100 <= state.stats.max_hp * pct;
    const int32_t amount = passive->modifiers.traits().*trait;
    if (counts && amount > 0)
      grants.push_back({.passive = passive, .amount = amount});
  }
  for (const engine::StatusState& carried : state.statuses) {
    const engine::Status& status = catalog_.content().statuses[carried.status];
    const int32_t amount = carried.stacks * status.modifiers.traits().*trait;
    if (amount > 0)
      grants.push_back({.status = carried.status, .amount = amount});
  }
  return grants;
}

v1::Cause Participants::CauseOfTrait(engine::OwnerId owner,
                                     int32_t engine::TraitModifiers::* trait,
                                     v1::Via via, int64_t healed) const {
  const std::vector<TraitGrant> grants = GrantsOfTrait(owner, trait, healed);
  const auto most = std::ranges::max_element(grants, {}, &TraitGrant::amount);
  if (most == grants.end()) {
    v1::Cause cause;
    cause.set_via(via);
    return cause;
  }
  return most->passive != nullptr ? causes_.Of(*most->passive).ToCause(via)
                                  : CauseOfStatus(most->status, via);
}

}  // namespace lanesim::replay
