#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/catalog/ability_check.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/check_parts.h"
#include "sim/engine/content.h"
#include "sim/engine/limits.h"

namespace lanesim::catalog {
namespace {

constexpr int32_t kMaxFlatModifier = 10'000'000;
constexpr int32_t kMaxOtherModifier = 1'000;

constexpr int32_t kMaxNth = 100;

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

// Checks one ability. An unknown enum number only skips the checks that depend
// on it, because Check reports such numbers for the whole catalog.
class AbilityChecker {
 public:
  explicit AbilityChecker(const AbilityCheck& check)
      : check_(check), ability_(check.ability), faults_(check.faults) {}

  void Run(const Node& at) {
    for (int i = 0; i < ability_.conditions_size(); ++i)
      Condition(ability_.conditions(i), at.Child("conditions", i));
    if (check_.owner == AbilityOwner::kOrder &&
        !IsOrderTrigger(ability_.on())) {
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
      CheckEffect(check_, ability_.effects(i), at.Child("effects", i));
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
    CheckSelector(check_, at, ability_.has_to());
    PassiveTargets(at);
  }

  void PassiveTargets(const Node& at) {
    const v1::Who who = ability_.to().who();
    if (who == v1::WHO_SELF && ability_.aura() && ability_.max_copies() != 0) {
      faults_.Add(at, "max_copies",
                  "limits nothing, since an aura's copies are counted on each "
                  "unit, and an aura to WHO_SELF reaches only its owner; "
                  "without `aura`, the limit is for the whole side");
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
      if (check_.owner != AbilityOwner::kOrder && IsOrderTrigger(on)) {
        faults_.Add(
            at, "on",
            absl::StrCat(v1::Trigger_Name(on), " is only for an order"));
      } else if (check_.owner != AbilityOwner::kUnit &&
                 check_.owner != AbilityOwner::kOrder && !SuitsBanner(on)) {
        check_.RefuseWithoutUnit(
            at, "on",
            absl::StrCat(
                "may use only TRIGGER_START, "
                "TRIGGER_TIMER, TRIGGER_ALLY_DEATH, TRIGGER_ENEMY_DEATH, "
                "TRIGGER_STATUS_APPLIED, TRIGGER_ALLY_SKILL, TRIGGER_ALLY_CAST "
                "and TRIGGER_ENEMY_CAST, not ",
                v1::Trigger_Name(on)));
      }
    }
    if (on == v1::TRIGGER_TIMER)
      ExpectNeeded(at, "every_ms", kMinEveryMs, engine::kMaxTimeMs,
                   "TRIGGER_TIMER", faults_);
    if (on == v1::TRIGGER_LOW_HP)
      ExpectNeeded(at, "hp_pct", 1, 100, "TRIGGER_LOW_HP", faults_);
    if (!ability_.status().empty())
      faults_.ExpectId(at, "status", check_.ids.statuses);
    Cost(at);
    faults_.ExpectRange(at, "every_nth", 0, kMaxNth);
    faults_.ExpectRange(at, "chance_pct", 1, 100);
    faults_.ExpectRange(at, "max_uses", 0, engine::kUnlimited);
    faults_.ExpectSize(at, "effects", 1, engine::kMaxEffectsPerAbility);
  }

  void Cost(const Node& at) {
    if (ability_.on() != v1::TRIGGER_ENERGY) {
      faults_.ExpectRange(at, "energy_cost", 0, engine::kMaxEnergy);
    } else if (ability_.spends_all_energy() && ability_.energy_cost() == 0) {
      faults_.Add(at, "energy_cost",
                  "is required for TRIGGER_ENERGY even with spends_all_energy, "
                  "as the least energy that a use needs; to cast when the pool "
                  "is full, set it to the pool's max");
    } else {
      ExpectNeeded(at, "energy_cost", 1, engine::kMaxEnergy, "TRIGGER_ENERGY",
                   faults_);
    }
    // An order's ability has already been refused these fields.
    if (HasCost(ability_) && check_.owner != AbilityOwner::kUnit &&
        check_.owner != AbilityOwner::kOrder) {
      check_.RefuseWithoutUnit(
          at, ability_.energy_cost() != 0 ? "energy_cost" : "spends_all_energy",
          "has no energy to pay with");
    }
  }

  void Condition(const v1::Condition& condition, const Node& at) {
    switch (condition.kind_case()) {
      case v1::Condition::kCount:
      case v1::Condition::kTotalHp:
        CheckFilter(at.Child(condition.has_count() ? "count" : "total_hp"),
                    ReadAt::kSetUp, check_.ids, faults_);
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

  const AbilityCheck& check_;
  const v1::Ability& ability_;
  Faults& faults_;
};

}  // namespace

void CheckAbility(const v1::Ability& ability, const Node& at,
                  AbilityOwner owner, const Ids& ids, Faults& faults) {
  const AbilityCheck check = {ability, owner, ids, faults};
  AbilityChecker(check).Run(at);
}

void ExpectNeeded(const Node& at, const char* field, int32_t min, int32_t max,
                  const std::string& user, Faults& faults) {
  if (at.reflection().HasField(at.message(), at.Field(field))) {
    faults.ExpectRange(at, field, min, max);
  } else {
    faults.Add(at, field,
               absl::StrCat("is required for ", user, ", and must be ", min,
                            " to ", max));
  }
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
