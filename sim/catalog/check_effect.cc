#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/catalog/ability_check.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/actions.h"
#include "sim/catalog/check_parts.h"
#include "sim/engine/limits.h"

namespace lanesim::catalog {
namespace {

constexpr int32_t kMaxTimes = 8;
constexpr int32_t kMaxBonusPct = 1'000;
constexpr int32_t kMaxHpTermPct = 1'000;

bool HasOther(v1::Trigger on) {
  return on != v1::TRIGGER_START && on != v1::TRIGGER_TIMER &&
         on != v1::TRIGGER_LOW_HP && on != v1::TRIGGER_ENERGY &&
         !IsOrderTrigger(on);
}

class EffectChecker {
 public:
  explicit EffectChecker(const AbilityCheck& check)
      : check_(check), faults_(check.faults) {}

  void Run(const v1::Effect& effect, const Node& at) {
    const v1::Action action = effect.action();
    faults_.ExpectSet(at, "action");
    if (action == v1::ACTION_UNSPECIFIED || !v1::Action_IsValid(action)) return;

    const ActionInfo& info = InfoOf(action);
    std::vector<std::string_view> fields = info.required;
    fields.insert(fields.end(), info.optional);
    fields.insert(fields.end(), {"action", "share_pct"});
    if (action != v1::ACTION_MIMIC)
      fields.insert(fields.end(), {"times", "once_per_energy"});
    const std::string name(v1::Action_Name(action));
    faults_.ExpectOnly(at, fields, name);
    if (info.min_amount > 0) {
      ExpectNeeded(at, "amount", info.min_amount, info.max_amount, name,
                   faults_);
    } else {
      faults_.ExpectRange(at, "amount", 0, info.max_amount);
    }
    Passes(effect, at);
    faults_.ExpectRange(at, "share_pct", 0, 100);
    if (effect.has_per()) Scaling(effect.per(), info, at.Child("per"));
    faults_.ExpectRange(at.Child("bonus"), "pct", 0, kMaxBonusPct);
    CheckFilter(at.Child("bonus").Child("against"), check_.SelectsAt(),
                check_.ids, faults_);
    faults_.ExpectRange(at, "attack_pct", 0, kMaxDamagePct);
    for (const char* field : {"max_hp_pct", "missing_hp_pct", "own_max_hp_pct"})
      faults_.ExpectRange(at, field, 0, kMaxHpTermPct);
    if (info.Requires("hp_pct"))
      ExpectNeeded(at, "hp_pct", 1, 100, name, faults_);
    faults_.ExpectRange(at, "duration_ms", 0, engine::kMaxTimeMs);
    if (info.Requires("status") ||
        (info.Takes("status") && !effect.status().empty()))
      faults_.ExpectId(at, "status", check_.ids.statuses);
    if (info.Requires("unit")) faults_.ExpectId(at, "unit", check_.ids.units);
    if (info.Requires("lane")) faults_.ExpectSet(at, "lane");
    if (check_.owner != AbilityOwner::kUnit) EffectOfBanner(effect, at);
    if (action == v1::ACTION_MIMIC) ExpectOther(at, "action", "ACTION_MIMIC");
    if (info.Requires("to")) {
      CheckSelector(check_, at, effect.has_to());
      if (effect.to().who() == v1::WHO_OTHER)
        ExpectOther(at.Child("to"), "who", "WHO_OTHER");
    }
  }

 private:
  void Passes(const v1::Effect& effect, const Node& at) {
    faults_.ExpectRange(at, "times", 0, kMaxTimes);
    faults_.ExpectRange(at, "once_per_energy", 0, engine::kMaxEnergy);
    if (effect.once_per_energy() == 0) return;
    ExpectCost(at, "once_per_energy");
    if (effect.times() > 1)
      faults_.Add(at, "times", "cannot go with once_per_energy");
  }

  // Refuses what only a unit can do.
  void EffectOfBanner(const v1::Effect& effect, const Node& at) {
    if (effect.action() == v1::ACTION_MIMIC)
      check_.RefuseWithoutUnit(at, "action", "cannot mimic");
    if (effect.action() == v1::ACTION_STEAL_ENERGY) {
      check_.RefuseWithoutUnit(
          at, "action", "has no pool to steal for; use ACTION_DRAIN_ENERGY");
    }
    if (effect.inherits_stars())
      check_.RefuseWithoutUnit(at, "inherits_stars", "has no stars");
    if (effect.own_max_hp_pct() != 0)
      check_.RefuseWithoutUnit(at, "own_max_hp_pct", "has no HP");
    if (effect.attack_pct() != 0 && (effect.action() == v1::ACTION_HEAL ||
                                     effect.action() == v1::ACTION_SHIELD))
      check_.RefuseWithoutUnit(at, "attack_pct", "has no attack");
  }

  void ExpectCost(const Node& at, const char* field) {
    if (HasCost(check_.ability)) return;
    faults_.Add(at, field,
                "counts the energy spent, so the ability needs energy_cost or "
                "spends_all_energy");
  }

  void Scaling(const v1::Scaling& per, const ActionInfo& info, const Node& at) {
    faults_.ExpectSet(at, "count");
    faults_.ExpectRange(at, "amount", 0, info.max_amount);
    if (per.count() == v1::COUNT_ENERGY_SPENT) ExpectCost(at, "count");
    if (per.count() == v1::COUNT_ENEMY_STACKS) {
      faults_.ExpectId(at, "status", check_.ids.statuses);
    } else if (!per.status().empty()) {
      faults_.Add(at, "status", "is only for COUNT_ENEMY_STACKS");
    }
  }

  void ExpectOther(const Node& at, const char* field, const char* user) {
    if (HasOther(check_.ability.on())) return;
    faults_.Add(
        at, field,
        absl::StrCat(user, " needs a trigger that has an `other`, and ",
                     v1::Trigger_Name(check_.ability.on()), " has none"));
  }

  const AbilityCheck& check_;
  Faults& faults_;
};

}  // namespace

void CheckEffect(const AbilityCheck& check, const v1::Effect& effect,
                 const Node& at) {
  EffectChecker(check).Run(effect, at);
}

}  // namespace lanesim::catalog
