#include "sim/catalog/actions.h"

#include <algorithm>
#include <iterator>
#include <string_view>

#include "sim/engine/limits.h"

namespace lanesim::catalog {

bool ActionInfo::Requires(std::string_view field) const {
  return std::ranges::count(required, field) > 0;
}

bool ActionInfo::Takes(std::string_view field) const {
  return Requires(field) || std::ranges::count(optional, field) > 0;
}

const ActionInfo& InfoOf(v1::Action action) {
  static const ActionInfo kActions[] = {
      {.action = v1::ACTION_DAMAGE,
       .compiled = engine::Action::kDamage,
       .required = {"to"},
       .optional = {"amount", "attack_pct", "ignores_defense", "per", "bonus",
                    "repeat_on_kill"},
       .words = "deals {damage_to}"},
      {.action = v1::ACTION_HEAL,
       .compiled = engine::Action::kHeal,
       .required = {"to"},
       .optional = {"amount", "per"},
       .words = "heals {to} by {hp}"},
      {.action = v1::ACTION_SHIELD,
       .compiled = engine::Action::kShield,
       .required = {"to"},
       .optional = {"amount", "duration_ms", "per"},
       .words = "gives {to} a shield of {hp}{for_duration}"},
      {.action = v1::ACTION_STATUS,
       .compiled = engine::Action::kStatus,
       .required = {"to", "status"},
       .words = "applies {status} to {to}"},
      {.action = v1::ACTION_SUMMON,
       .compiled = engine::Action::kSummon,
       .required = {"unit", "lane"},
       .words = "summons one {unit} to the {lane} lane"},
      {.action = v1::ACTION_FREEZE,
       .compiled = engine::Action::kFreeze,
       .required = {"to"},
       .optional = {"duration_ms"},
       .words = "freezes the attacks of {to} for {duration}"},
      {.action = v1::ACTION_STOP_TIME,
       .compiled = engine::Action::kStopTime,
       .required = {"to"},
       .optional = {"duration_ms"},
       .words = "stops the attacks and timed skills of {to} for {duration}"},
      {.action = v1::ACTION_PULL,
       .compiled = engine::Action::kPull,
       .required = {"to"},
       .words = "pulls {to} to the head of the front lane"},
      {.action = v1::ACTION_MIMIC,
       .compiled = engine::Action::kMimic,
       .words = "copies the base HP, attack and attack interval of {other}, "
                "where they are better"},
      {.action = v1::ACTION_TICK,
       .compiled = engine::Action::kTick,
       .required = {"to"},
       .optional = {"status"},
       .words = "makes {status} on {to} tick at once",
       .any_status = "each status",
       .partners = {"action.status"}},
      {.action = v1::ACTION_STRIP_SHIELDS,
       .compiled = engine::Action::kStripShields,
       .required = {"to"},
       .words = "strips all shields from {to}",
       .partners = {"action.shield"}},
      {.action = v1::ACTION_DISPEL,
       .compiled = engine::Action::kDispel,
       .required = {"to"},
       .optional = {"status"},
       .words = "removes {status} from {to}",
       .any_status = "all statuses that enemies applied",
       .partners = {"action.status"}},
      {.action = v1::ACTION_WARD,
       .compiled = engine::Action::kWard,
       .required = {"to"},
       .optional = {"amount"},
       .min_amount = 1,
       .max_amount = engine::kMaxWards,
       .words = "gives {to} {amount} ward{s} (a ward blocks one debuff)",
       .partners = {"action.delay_skills", "action.freeze", "action.status",
                    "action.stop_time"}},
      {.action = v1::ACTION_DELAY_SKILLS,
       .compiled = engine::Action::kDelaySkills,
       .required = {"to"},
       .optional = {"duration_ms"},
       .words = "delays the timed skills of {to} by {duration}",
       .partners = {"trigger.timer"}},
      {.action = v1::ACTION_MOVE,
       .compiled = engine::Action::kMove,
       .required = {"to", "lane"},
       .words = "moves {to} to the end of the {lane} lane"},
  };
  static_assert(std::size(kActions) == v1::Action_MAX,
                "each v1::Action needs a row");
  return *std::ranges::find(kActions, action, &ActionInfo::action);
}

}  // namespace lanesim::catalog
