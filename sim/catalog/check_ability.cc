#include "sim/catalog/check_ability.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/engine/content.h"
#include "sim/engine/limits.h"

namespace lanesim::catalog {
namespace {

constexpr int32_t kMaxFlatModifier = 10'000'000;
constexpr int32_t kMaxOtherModifier = 1'000;

bool HasOther(v1::Trigger on) {
  return on != v1::TRIGGER_START && on != v1::TRIGGER_TIMER &&
         on != v1::TRIGGER_LOW_HP;
}

bool SuitsBanner(v1::Trigger on) {
  return on == v1::TRIGGER_START || on == v1::TRIGGER_TIMER ||
         on == v1::TRIGGER_ALLY_DEATH || on == v1::TRIGGER_ENEMY_DEATH;
}

std::vector<std::string_view> FieldsOf(v1::Trigger on) {
  std::vector<std::string_view> fields = {
      "id", "conditions", "on", "chance_pct", "max_uses", "effects"};
  if (on == v1::TRIGGER_TIMER) fields.emplace_back("every_ms");
  if (on == v1::TRIGGER_LOW_HP) fields.emplace_back("hp_pct");
  return fields;
}

std::vector<std::string_view> FieldsOf(v1::Action action) {
  switch (action) {
    case v1::ACTION_DAMAGE:
      return {"action", "to", "amount", "attack_pct", "ignores_defense"};
    case v1::ACTION_HEAL:
      return {"action", "to", "amount"};
    case v1::ACTION_SHIELD:
      return {"action", "to", "amount", "duration_ms"};
    case v1::ACTION_STATUS:
      return {"action", "to", "status"};
    case v1::ACTION_SUMMON:
      return {"action", "unit", "lane"};
    case v1::ACTION_FREEZE:
    case v1::ACTION_STOP_TIME:
      return {"action", "to", "duration_ms"};
    case v1::ACTION_PULL:
      return {"action", "to"};
    default:
      return {"action"};
  }
}

// Unknown enum numbers are reported for the whole catalog at once, so here they
// only silence the checks that depend on them.
class AbilityChecker {
 public:
  AbilityChecker(const v1::Ability& ability, Owner owner, const Ids& ids,
                 Faults& faults)
      : ability_(ability), owner_(owner), ids_(ids), faults_(faults) {}

  void Run(const Node& at) {
    for (int i = 0; i < ability_.conditions_size(); ++i) {
      Condition(ability_.conditions(i), at.Child("conditions", i));
    }
    if (ability_.has_passive()) {
      Passive(at);
      return;
    }
    if (ability_.on() == v1::TRIGGER_UNSPECIFIED) {
      faults_.Add(at, "needs either `passive` or `on`");
    } else {
      Trigger(at);
    }
    for (int i = 0; i < ability_.effects_size(); ++i) {
      Effect(ability_.effects(i), at.Child("effects", i));
    }
  }

 private:
  void Passive(const Node& at) {
    faults_.ExpectOnly(
        at, {"id", "conditions", "passive", "to", "while_hp_at_most_pct"},
        "a passive");
    const Node modifiers = at.Child("passive");
    CheckModifiers(modifiers, faults_);
    faults_.ExpectRange(at, "while_hp_at_most_pct", 1, 100);
    if (ability_.has_while_hp_at_most_pct()) {
      constexpr char kCause[] = "cannot go with while_hp_at_most_pct";
      if (ability_.passive().hp() != 0) faults_.Add(modifiers, "hp", kCause);
      if (ability_.passive().hp_pct() != 0) {
        faults_.Add(modifiers, "hp_pct", kCause);
      }
    }

    Selector(at, ability_.has_to());
    const v1::Who who = ability_.to().who();
    if (v1::Who_IsValid(who) && who != v1::WHO_UNSPECIFIED &&
        who != v1::WHO_SELF && who != v1::WHO_ALLIES) {
      faults_.Add(at.Child("to"), "who",
                  absl::StrCat("a passive goes to WHO_SELF or WHO_ALLIES, not ",
                               v1::Who_Name(who)));
    }
  }

  void Trigger(const Node& at) {
    const v1::Trigger on = ability_.on();
    if (v1::Trigger_IsValid(on)) {
      faults_.ExpectOnly(at, FieldsOf(on), v1::Trigger_Name(on));
      if (owner_ == Owner::kBanner && !SuitsBanner(on)) {
        faults_.Add(at, "on",
                    absl::StrCat("a banner may use only TRIGGER_START, "
                                 "TRIGGER_TIMER, TRIGGER_ALLY_DEATH and "
                                 "TRIGGER_ENEMY_DEATH, not ",
                                 v1::Trigger_Name(on)));
      }
    }
    if (on == v1::TRIGGER_TIMER) {
      faults_.ExpectRange(at, "every_ms", kMinEveryMs, engine::kMaxTimeMs);
    }
    if (on == v1::TRIGGER_LOW_HP) faults_.ExpectRange(at, "hp_pct", 1, 100);
    faults_.ExpectRange(at, "chance_pct", 1, 100);
    faults_.ExpectRange(at, "max_uses", 0, engine::kUnlimited);
    faults_.ExpectSize(at, "effects", 1, engine::kMaxEffectsPerAbility);
  }

  void Effect(const v1::Effect& effect, const Node& at) {
    const v1::Action action = effect.action();
    faults_.ExpectSet(at, "action");
    if (action == v1::ACTION_UNSPECIFIED || !v1::Action_IsValid(action)) return;

    faults_.ExpectOnly(at, FieldsOf(action), v1::Action_Name(action));
    faults_.ExpectRange(at, "amount", 0, kMaxAmount);
    faults_.ExpectRange(at, "attack_pct", 0, kMaxDamagePct);
    faults_.ExpectRange(at, "duration_ms", 0, engine::kMaxTimeMs);
    if (action == v1::ACTION_STATUS) {
      faults_.ExpectId(at, "status", ids_.statuses);
    }
    if (action == v1::ACTION_SUMMON) {
      faults_.ExpectId(at, "unit", ids_.units);
      faults_.ExpectSet(at, "lane");
    } else if (action == v1::ACTION_MIMIC) {
      if (owner_ == Owner::kBanner) {
        faults_.Add(at, "action", "a banner cannot mimic");
      }
      ExpectOther(at, "action", "ACTION_MIMIC");
    } else {
      Selector(at, effect.has_to());
      if (effect.to().who() == v1::WHO_OTHER) {
        ExpectOther(at.Child("to"), "who", "WHO_OTHER");
      }
    }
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
    Filter(to.Child("filter"));
  }

  void Condition(const v1::Condition& condition, const Node& at) {
    switch (condition.kind_case()) {
      case v1::Condition::kCount:
      case v1::Condition::kTotalHp:
        Filter(at.Child(condition.has_count() ? "count" : "total_hp"));
        faults_.ExpectRange(at, "at_least", 0, engine::kUnlimited);
        break;
      case v1::Condition::kDistinctGrades:
        faults_.ExpectOnly(at, {"distinct_grades"}, "distinct_grades");
        faults_.ExpectRange(at, "distinct_grades", 0, engine::kUnlimited);
        break;
      case v1::Condition::kOwnLane:
        faults_.ExpectOnly(at, {"own_lane"}, "own_lane");
        ExpectLane(at, {at.Field("own_lane")}, condition.own_lane());
        break;
      case v1::Condition::KIND_NOT_SET:
        faults_.Add(
            at, "needs one of count, total_hp, distinct_grades and own_lane");
        break;
    }
  }

  void Filter(const Node& at) {
    const auto& filter = static_cast<const v1::Filter&>(at.message());
    for (int i = 0; i < filter.lanes_size(); ++i) {
      ExpectLane(at, {at.Field("lanes"), i}, filter.lanes(i));
    }
    faults_.ExpectRange(at, "interval_at_most_ms", 0, engine::kUnlimited);
  }

  void ExpectLane(const Node& at, Step step, v1::Lane lane) {
    if (lane != v1::LANE_UNSPECIFIED) return;
    faults_.Add(at, step, "must be LANE_FRONT, LANE_MID or LANE_BACK");
  }

  const v1::Ability& ability_;
  const Owner owner_;
  const Ids& ids_;
  Faults& faults_;
};

}  // namespace

void CheckAbility(const v1::Ability& ability, const Node& at, Owner owner,
                  const Ids& ids, Faults& faults) {
  AbilityChecker(ability, owner, ids, faults).Run(at);
}

void CheckModifiers(const Node& at, Faults& faults) {
  for (const auto* field : at.SetFields()) {
    const std::string& name = field->name();
    const bool is_flat =
        name == "hp" || name == "attack" || name == "interval_ms";
    const int32_t limit = is_flat ? kMaxFlatModifier : kMaxOtherModifier;
    faults.ExpectRange(at, name.c_str(), -limit, limit);
  }
}

}  // namespace lanesim::catalog
