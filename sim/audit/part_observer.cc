#include "sim/audit/part_observer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "sim/audit/control.h"
#include "sim/engine/owner_state.h"

namespace lanesim::audit {
namespace {

int32_t IndexIf(v1::EntryKind kind, const EntryPart& part) {
  return part.entry->kind == kind ? part.entry->index : -1;
}

bool IsLeftToChance(const engine::Effect& effect) {
  return effect.share_pct > 0 || effect.to.who() == engine::Who::kRandomAlly ||
         effect.to.who() == engine::Who::kRandomEnemy;
}

}  // namespace

PartObserver::PartObserver(const engine::Content& content,
                           const EntryPart& part)
    : passive_(CompiledPassive(content, part)),
      ability_(CompiledAbility(content, part)),
      status_(IndexIf(v1::ENTRY_KIND_STATUS, part)),
      order_(IndexIf(v1::ENTRY_KIND_ORDER, part)) {
  if (passive_ != nullptr) conditions_ = passive_->conditions;
  if (ability_ != nullptr) conditions_ = ability_->conditions;
  if (part.type == EntryPart::Type::kPool ||
      (ability_ != nullptr && ability_->has_cost())) {
    unit_ = IndexIf(v1::ENTRY_KIND_UNIT, part);
    item_ = IndexIf(v1::ENTRY_KIND_EQUIPMENT, part);
  }
  observations_.conditions.resize(conditions_.size());
  if (conditions_.empty()) Reach(Observations::Progress::kConditionsHeld);
}

void PartObserver::Watch(const engine::Battle& battle,
                         const engine::Deck& leader,
                         const engine::Deck& follower) {
  battle_ = &battle;
  last_battle_ = {};
  holders_.clear();
  FindHolders(engine::kLeader, leader);
  FindHolders(engine::kFollower, follower);
}

void PartObserver::FindHolders(engine::OwnerId role, const engine::Deck& deck) {
  for (int number = 0; number < deck.placement_count; ++number) {
    const engine::Placement& placement = deck.placements[number];
    if ((unit_ >= 0 && placement.unit == unit_) ||
        (item_ >= 0 && std::ranges::count(placement.equipment, item_) > 0))
      holders_.push_back(engine::UnitId(role, number));
  }
}

void PartObserver::ReadPool(engine::OwnerId holder) {
  const engine::OwnerState state = battle_->owner_state(holder);
  Observations::Pools& pools = observations_.pools;
  last_battle_.cap = std::max(last_battle_.cap, state.max_energy);
  pools.most_cap = std::max(pools.most_cap, state.max_energy);
  pools.most_energy = std::max(pools.most_energy, state.energy);
}

void PartObserver::WatchPools(const engine::Happening& happening) {
  using enum engine::Happening::Kind;
  if (happening.kind == kBegin) {
    for (const engine::OwnerId holder : holders_) ReadPool(holder);
  } else if ((happening.kind == kEnergyOverTime ||
              happening.kind == kEnergyFromAttack ||
              happening.kind == kEnergyFromHit ||
              happening.kind == kEnergyFromEffect) &&
             happening.change > 0 &&
             std::ranges::count(holders_, happening.target) > 0) {
    observations_.pools.gained = true;
    ReadPool(happening.target);
  }
}

void PartObserver::Reach(Observations::Progress progress) {
  observations_.progress = std::max(observations_.progress, progress);
}

void PartObserver::OnCondition(size_t /*owner*/,
                               const engine::Condition& condition,
                               int64_t found, bool holds) {
  for (size_t i = 0; i < conditions_.size(); ++i) {
    if (&conditions_[i] != &condition) continue;
    Observations::Condition& seen = observations_.conditions[i];
    seen = {std::max(seen.most, found), seen.held || holds};
    conditions_hold_ = holds && (i == 0 || conditions_hold_);
    if (conditions_hold_ && i + 1 == conditions_.size())
      Reach(Observations::Progress::kConditionsHeld);
  }
}

void PartObserver::OnPassive(size_t /*owner*/, const engine::Passive& passive,
                             uint32_t targets) {
  if (&passive == passive_ && targets != 0)
    Reach(Observations::Progress::kLanded);
}

void PartObserver::Record(int32_t /*time_ms*/,
                          const engine::Happening& happening) {
  using enum engine::Happening::Kind;
  WatchPools(happening);
  switch (happening.kind) {
    case kAbility:
      OnUse(*happening.ability);
      return;
    case kResume:
      acting_ = happening.ability == ability_;
      break;
    case kOrder:
      observations_.order_given |=
          happening.news->order == order_ &&
          happening.news->verdict == engine::OrderNews::Verdict::kGiven;
      [[fallthrough]];
    case kBegin:
    case kEvent:
    case kSwing:
    case kRevive:
    case kDeath:
    case kExtraAttack:
    case kTaunted:
    case kEnergyFromHit:
    case kAuraEnded:
      acting_ = false;
      return;
    case kAuraBegan:
      if (happening.passive == passive_) Reach(Observations::Progress::kLanded);
      acting_ = false;
      return;
    case kDodge:
      last_battle_.dodged = true;
      return;
    case kEnergyPaid:
    case kFreeCastUsed:
      if (int64_t& most = observations_.pools.most_spent; acting_)
        most = std::max(most, happening.amount);
      return;
    case kExecute:
      observations_.executed |= acting_;
      break;
    case kEnergyFromEffect:
    case kFreeCastsGained:
      observations_.changed_pool |= acting_;
      break;
    case kStatusGained:
      if (happening.status == status_) Reach(Observations::Progress::kLanded);
      break;
    case kTick:
      if (happening.status == status_) Reach(Observations::Progress::kTicked);
      break;
    default:
      break;
  }
  if (acting_) Reach(Observations::Progress::kLanded);
}

void PartObserver::OnUse(const engine::Ability& ability) {
  acting_ = &ability == ability_;
  if (acting_) {
    Reach(Observations::Progress::kFired);
    return;
  }
  const bool applies_it =
      std::ranges::any_of(ability.effects, [&](const engine::Effect& effect) {
        return effect.action == engine::Action::kStatus &&
               effect.status == status_;
      });
  last_battle_.other_ability_rolled |=
      !applies_it && (ability.chance_pct < 100 ||
                      std::ranges::any_of(ability.effects, IsLeftToChance));
}

}  // namespace lanesim::audit
