#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/actions.h"
#include "sim/catalog/check_parts.h"
#include "sim/engine/content.h"
#include "sim/engine/limits.h"

namespace lanesim::catalog {
namespace {

constexpr char kNeedsLane[] = "must be LANE_FRONT, LANE_MID or LANE_BACK";
constexpr int32_t kMaxFlatModifier = 10'000'000;
constexpr int32_t kMaxOtherModifier = 1'000;

constexpr int32_t kMaxTimes = 8;
constexpr int32_t kMaxNth = 100;
constexpr int32_t kMaxBonusPct = 1'000;
constexpr int32_t kMaxHpTermPct = 1'000;

bool IsOrderTrigger(v1::Trigger on) {
  return on >= v1::TRIGGER_ORDER_GIVEN && on <= v1::TRIGGER_ORDER_DONE;
}

bool HasOther(v1::Trigger on) {
  return on != v1::TRIGGER_START && on != v1::TRIGGER_TIMER &&
         on != v1::TRIGGER_LOW_HP && on != v1::TRIGGER_ENERGY &&
         !IsOrderTrigger(on);
}

bool SuitsBanner(v1::Trigger on) {
  return on == v1::TRIGGER_START || on == v1::TRIGGER_TIMER ||
         on == v1::TRIGGER_ALLY_DEATH || on == v1::TRIGGER_ENEMY_DEATH ||
         on == v1::TRIGGER_STATUS_APPLIED || on == v1::TRIGGER_ALLY_SKILL ||
         on == v1::TRIGGER_ALLY_CAST || on == v1::TRIGGER_ENEMY_CAST;
}

std::vector<std::string_view> FieldsOf(v1::Trigger on) {
  if (IsOrderTrigger(on)) return {"id", "on", "effects"};
  std::vector<std::string_view> fields = {"id",       "conditions", "on",
                                          "max_uses", "max_copies", "effects"};
  if (on != v1::TRIGGER_DEATH)
    fields.insert(fields.end(), {"energy_cost", "spends_all_energy"});
  if (on == v1::TRIGGER_ENERGY) return fields;
  fields.emplace_back("chance_pct");
  if (on == v1::TRIGGER_TIMER) fields.emplace_back("every_ms");
  if (on == v1::TRIGGER_LOW_HP) fields.emplace_back("hp_pct");
  if (on == v1::TRIGGER_STATUS_APPLIED) fields.emplace_back("status");
  if (on != v1::TRIGGER_START && on != v1::TRIGGER_LOW_HP &&
      on != v1::TRIGGER_DEATH)
    fields.emplace_back("every_nth");
  return fields;
}

// The moment at which a filter is read decides which fields it may use.
enum class ReadAt : uint8_t { kSetUp, kAuraReview, kBattle, kOrder };

void CheckFilter(const Node& at, ReadAt read_at, const Ids& ids,
                 Faults& faults) {
  const auto& filter = static_cast<const v1::Filter&>(at.message());
  for (int i = 0; i < filter.lanes_size(); ++i) {
    if (filter.lanes(i) == v1::LANE_UNSPECIFIED)
      faults.Add(at, {at.Field("lanes"), i}, kNeedsLane);
  }
  faults.ExpectRange(at, "interval_at_most_ms", 0, engine::kUnlimited);
  if (read_at == ReadAt::kSetUp) {
    faults.ExpectOnly(at, {"lanes", "grade", "tag", "interval_at_most_ms"},
                      "a condition or a passive");
    return;
  }
  if (read_at == ReadAt::kAuraReview) {
    faults.ExpectOnly(at, {"lanes", "grade", "tag"}, "an aura");
    return;
  }
  faults.ExpectRange(at, "hp_at_most_pct", 1, 100);
  if (!filter.status().empty()) faults.ExpectId(at, "status", ids.statuses);
  if (filter.in_order_lane() && read_at != ReadAt::kOrder)
    faults.Add(at, "in_order_lane", "is only for an order");
}

// Checks one ability. An unknown enum number only skips the checks that depend
// on it, because Check reports such numbers for the whole catalog.
class AbilityChecker {
 public:
  AbilityChecker(const v1::Ability& ability, AbilityOwner owner, const Ids& ids,
                 Faults& faults)
      : ability_(ability), owner_(owner), ids_(ids), faults_(faults) {}

  void Run(const Node& at) {
    for (int i = 0; i < ability_.conditions_size(); ++i)
      Condition(ability_.conditions(i), at.Child("conditions", i));
    if (owner_ == AbilityOwner::kOrder && !IsOrderTrigger(ability_.on())) {
      faults_.Add(at, "on",
                  "an order's ability needs TRIGGER_ORDER_GIVEN, "
                  "TRIGGER_ORDER_STEP or TRIGGER_ORDER_DONE");
      return;
    }
    faults_.ExpectRange(at, "max_copies", 0, kMaxCopies);
    if (ability_.has_passive()) {
      Passive(at);
      return;
    }
    if (ability_.on() == v1::TRIGGER_UNSPECIFIED) {
      faults_.Add(at, HasCost(ability_)
                          ? "needs `on`; use TRIGGER_ENERGY to fire as "
                            "soon as the cost can be paid"
                          : "needs either `passive` or `on`");
    } else {
      Trigger(at);
    }
    int64_t shares = 0;
    int last_share = 0;
    for (int i = 0; i < ability_.effects_size(); ++i) {
      Effect(ability_.effects(i), at.Child("effects", i));
      shares += ability_.effects(i).share_pct();
      if (ability_.effects(i).share_pct() != 0) last_share = i;
    }
    if (shares != 0 && shares != 100) {
      faults_.Add(
          at.Child("effects", last_share), "share_pct",
          absl::StrCat("the ability's shares must sum to 100, not ", shares));
    }
  }

 private:
  void Passive(const Node& at) {
    const bool aura = ability_.aura();
    faults_.ExpectOnly(at,
                       {"id", "conditions", "passive", "to", "max_copies",
                        aura ? "aura" : "while_hp_at_most_pct"},
                       aura ? "an aura" : "a passive");
    const Node modifiers = at.Child("passive");
    CheckModifiers(modifiers, faults_);
    faults_.ExpectRange(at, "while_hp_at_most_pct", 1, 100);
    if (ability_.has_while_hp_at_most_pct()) {
      constexpr char kCause[] = "cannot go with while_hp_at_most_pct";
      if (ability_.passive().hp() != 0) faults_.Add(modifiers, "hp", kCause);
      if (ability_.passive().hp_pct() != 0)
        faults_.Add(modifiers, "hp_pct", kCause);
    }
    if (aura || ability_.has_while_hp_at_most_pct()) {
      CheckChangeable(modifiers,
                      aura ? "an aura" : "a passive with while_hp_at_most_pct",
                      faults_);
    }
    Selector(at, ability_.has_to());
    PassiveTargets(at);
  }

  void PassiveTargets(const Node& at) {
    const v1::Who who = ability_.to().who();
    if (who == v1::WHO_SELF && ability_.max_copies() != 0) {
      faults_.Add(at, "max_copies",
                  "limits nothing, since a passive to WHO_SELF never stacks");
    }
    if (!v1::Who_IsValid(who) || who == v1::WHO_UNSPECIFIED ||
        who == v1::WHO_SELF || who == v1::WHO_ALLIES ||
        SelectsByPosition(who) || (who == v1::WHO_ENEMIES && ability_.aura()))
      return;
    if (who == v1::WHO_ENEMIES) {
      faults_.Add(at.Child("to"), "who",
                  "a passive needs `aura` to go to WHO_ENEMIES");
      return;
    }
    faults_.Add(
        at.Child("to"), "who",
        absl::StrCat("a passive goes to WHO_SELF, WHO_ALLIES, "
                     "WHO_NEIGHBORS, WHO_LANE_AHEAD, WHO_LANE_BEHIND or, "
                     "if it is an aura, WHO_ENEMIES, not ",
                     v1::Who_Name(who)));
  }

  void Trigger(const Node& at) {
    const v1::Trigger on = ability_.on();
    if (v1::Trigger_IsValid(on)) {
      faults_.ExpectOnly(at, FieldsOf(on), v1::Trigger_Name(on));
      if (owner_ != AbilityOwner::kOrder && IsOrderTrigger(on)) {
        faults_.Add(
            at, "on",
            absl::StrCat(v1::Trigger_Name(on), " is only for an order"));
      } else if (owner_ == AbilityOwner::kBanner && !SuitsBanner(on)) {
        faults_.Add(
            at, "on",
            absl::StrCat(
                "a banner may use only TRIGGER_START, "
                "TRIGGER_TIMER, TRIGGER_ALLY_DEATH, TRIGGER_ENEMY_DEATH, "
                "TRIGGER_STATUS_APPLIED, TRIGGER_ALLY_SKILL, TRIGGER_ALLY_CAST "
                "and TRIGGER_ENEMY_CAST, not ",
                v1::Trigger_Name(on)));
      }
    }
    if (on == v1::TRIGGER_TIMER)
      faults_.ExpectRange(at, "every_ms", kMinEveryMs, engine::kMaxTimeMs);
    if (on == v1::TRIGGER_LOW_HP) faults_.ExpectRange(at, "hp_pct", 1, 100);
    if (!ability_.status().empty())
      faults_.ExpectId(at, "status", ids_.statuses);
    faults_.ExpectRange(at, "energy_cost", on == v1::TRIGGER_ENERGY ? 1 : 0,
                        engine::kMaxEnergy);
    if (HasCost(ability_) && owner_ == AbilityOwner::kBanner) {
      faults_.Add(
          at, ability_.energy_cost() != 0 ? "energy_cost" : "spends_all_energy",
          "a banner has no energy to pay with");
    }
    faults_.ExpectRange(at, "every_nth", 0, kMaxNth);
    faults_.ExpectRange(at, "chance_pct", 1, 100);
    faults_.ExpectRange(at, "max_uses", 0, engine::kUnlimited);
    faults_.ExpectSize(at, "effects", 1, engine::kMaxEffectsPerAbility);
  }

  void Effect(const v1::Effect& effect, const Node& at) {
    const v1::Action action = effect.action();
    faults_.ExpectSet(at, "action");
    if (action == v1::ACTION_UNSPECIFIED || !v1::Action_IsValid(action)) return;

    const ActionInfo& info = InfoOf(action);
    std::vector<std::string_view> fields = info.required;
    fields.insert(fields.end(), info.optional);
    fields.insert(fields.end(), {"action", "share_pct"});
    if (action != v1::ACTION_MIMIC)
      fields.insert(fields.end(), {"times", "once_per_energy"});
    faults_.ExpectOnly(at, fields, v1::Action_Name(action));
    faults_.ExpectRange(at, "amount", info.min_amount, info.max_amount);
    Passes(effect, at);
    faults_.ExpectRange(at, "share_pct", 0, 100);
    if (effect.has_per()) Scaling(effect.per(), info, at.Child("per"));
    faults_.ExpectRange(at.Child("bonus"), "pct", 0, kMaxBonusPct);
    CheckFilter(at.Child("bonus").Child("against"), SelectsAt(), ids_, faults_);
    faults_.ExpectRange(at, "attack_pct", 0, kMaxDamagePct);
    for (const char* field : {"max_hp_pct", "missing_hp_pct", "own_max_hp_pct"})
      faults_.ExpectRange(at, field, 0, kMaxHpTermPct);
    if (info.Requires("hp_pct")) faults_.ExpectRange(at, "hp_pct", 1, 100);
    faults_.ExpectRange(at, "duration_ms", 0, engine::kMaxTimeMs);
    if (info.Requires("status") ||
        (info.Takes("status") && !effect.status().empty()))
      faults_.ExpectId(at, "status", ids_.statuses);
    if (info.Requires("unit")) faults_.ExpectId(at, "unit", ids_.units);
    if (info.Requires("lane")) faults_.ExpectSet(at, "lane");
    if (owner_ != AbilityOwner::kUnit) EffectOfBanner(effect, at);
    if (action == v1::ACTION_MIMIC) ExpectOther(at, "action", "ACTION_MIMIC");
    if (info.Requires("to")) {
      Selector(at, effect.has_to());
      if (effect.to().who() == v1::WHO_OTHER)
        ExpectOther(at.Child("to"), "who", "WHO_OTHER");
    }
  }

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
      faults_.Add(at, "action", "a banner cannot mimic");
    if (effect.action() == v1::ACTION_STEAL_ENERGY) {
      faults_.Add(at, "action",
                  "a banner has no pool to steal for; use ACTION_DRAIN_ENERGY");
    }
    if (effect.inherits_stars())
      faults_.Add(at, "inherits_stars", "a banner has no stars");
    if (effect.own_max_hp_pct() != 0)
      faults_.Add(at, "own_max_hp_pct", "a banner has no HP");
    if (effect.attack_pct() != 0 && (effect.action() == v1::ACTION_HEAL ||
                                     effect.action() == v1::ACTION_SHIELD))
      faults_.Add(at, "attack_pct", "a banner has no attack");
  }

  void ExpectCost(const Node& at, const char* field) {
    if (HasCost(ability_)) return;
    faults_.Add(at, field,
                "counts the energy spent, so the ability needs energy_cost or "
                "spends_all_energy");
  }

  void Scaling(const v1::Scaling& per, const ActionInfo& info, const Node& at) {
    faults_.ExpectSet(at, "count");
    faults_.ExpectRange(at, "amount", 0, info.max_amount);
    if (per.count() == v1::COUNT_ENERGY_SPENT) ExpectCost(at, "count");
    if (per.count() == v1::COUNT_ENEMY_STACKS) {
      faults_.ExpectId(at, "status", ids_.statuses);
    } else if (!per.status().empty()) {
      faults_.Add(at, "status", "is only for COUNT_ENEMY_STACKS");
    }
  }

  ReadAt SelectsAt() const {
    if (ability_.has_passive())
      return ability_.aura() ? ReadAt::kAuraReview : ReadAt::kSetUp;
    return owner_ == AbilityOwner::kOrder ? ReadAt::kOrder : ReadAt::kBattle;
  }

  void ExpectOther(const Node& at, const char* field, const char* user) {
    if (HasOther(ability_.on())) return;
    faults_.Add(at, field,
                absl::StrCat(user, " needs a trigger that has an `other`, and ",
                             v1::Trigger_Name(ability_.on()), " has none"));
  }

  // `at` is the passive or the effect that must have a `to`.
  void Selector(const Node& at, bool has_to) {
    faults_.ExpectSet(at, "to");
    if (!has_to) return;
    const Node to = at.Child("to");
    faults_.ExpectSet(to, "who");
    const v1::Who who = static_cast<const v1::Selector&>(to.message()).who();
    if (SelectsByPosition(who) && owner_ != AbilityOwner::kUnit) {
      faults_.Add(to, "who",
                  absl::StrCat("a banner stands in no lane, so it cannot use ",
                               v1::Who_Name(who)));
    }
    CheckFilter(to.Child("filter"), SelectsAt(), ids_, faults_);
  }

  void Condition(const v1::Condition& condition, const Node& at) {
    switch (condition.kind_case()) {
      case v1::Condition::kCount:
      case v1::Condition::kTotalHp:
        CheckFilter(at.Child(condition.has_count() ? "count" : "total_hp"),
                    ReadAt::kSetUp, ids_, faults_);
        faults_.ExpectRange(at, "at_least", 0, engine::kUnlimited);
        break;
      case v1::Condition::kDistinctGrades:
        faults_.ExpectOnly(at, {"distinct_grades"}, "distinct_grades");
        faults_.ExpectRange(at, "distinct_grades", 0, engine::kUnlimited);
        break;
      case v1::Condition::kOwnLane:
        faults_.ExpectOnly(at, {"own_lane"}, "own_lane");
        if (condition.own_lane() == v1::LANE_UNSPECIFIED)
          faults_.Add(at, "own_lane", kNeedsLane);
        break;
      case v1::Condition::KIND_NOT_SET:
        faults_.Add(
            at, "needs one of count, total_hp, distinct_grades and own_lane");
        break;
    }
  }

  const v1::Ability& ability_;
  const AbilityOwner owner_;
  const Ids& ids_;
  Faults& faults_;
};

}  // namespace

void CheckAbility(const v1::Ability& ability, const Node& at,
                  AbilityOwner owner, const Ids& ids, Faults& faults) {
  AbilityChecker(ability, owner, ids, faults).Run(at);
}

void CheckNeeds(const v1::Selector& needs, const Node& at, const Ids& ids,
                Faults& faults) {
  if (needs.who() != v1::WHO_ALLIES && needs.who() != v1::WHO_ENEMIES)
    faults.Add(at, "who", "must be WHO_ALLIES or WHO_ENEMIES");
  CheckFilter(at.Child("filter"), ReadAt::kOrder, ids, faults);
}

void CheckModifiers(const Node& at, Faults& faults) {
  for (const auto* field : at.SetFields()) {
    const std::string name(field->name());
    const bool is_flat =
        name == "hp" || name == "attack" || name == "interval_ms";
    const int32_t limit = is_flat ? kMaxFlatModifier : kMaxOtherModifier;
    faults.ExpectRange(at, name.c_str(), -limit, limit);
  }
}

void CheckChangeable(const Node& at, const char* holder, Faults& faults) {
  const auto& modifiers = static_cast<const v1::Modifiers&>(at.message());
  const std::string cause =
      absl::StrCat("is fixed at set-up, so ", holder, " cannot change it");
  if (modifiers.energy_max() != 0) faults.Add(at, "energy_max", cause);
  if (modifiers.energy_start() != 0) faults.Add(at, "energy_start", cause);
}

}  // namespace lanesim::catalog
