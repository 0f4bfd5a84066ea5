#include "sim/audit/part_observer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "sim/audit/control.h"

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
  observations_.conditions.resize(conditions_.size());
  if (conditions_.empty()) Reach(Observations::Progress::kConditionsHeld);
}

bool PartObserver::TakeOtherAbilityRolled() {
  return std::exchange(other_ability_rolled_, false);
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
      acting_ = false;
      return;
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
  other_ability_rolled_ |=
      !applies_it && (ability.chance_pct < 100 ||
                      std::ranges::any_of(ability.effects, IsLeftToChance));
}

}  // namespace lanesim::audit
