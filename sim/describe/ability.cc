#include "sim/describe/ability.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/text/format.h"
#include "sim/describe/effect.h"
#include "sim/describe/modifiers.h"
#include "sim/describe/phrases.h"
#include "sim/describe/targets.h"

namespace lanesim::describe {
namespace {

// Words the occurrence that a trigger waits for. Returns kNoWords for a trigger
// that waits for a time.
std::string Occurrence(const v1::Ability& ability,
                       const AbilityContext& context) {
  const std::string owner = context.Subject();
  switch (ability.on()) {
    case v1::TRIGGER_ATTACK:
      return owner + " attacks";
    case v1::TRIGGER_HIT:
      return owner + " is attacked";
    case v1::TRIGGER_LOW_HP:
      return absl::StrCat(owner, " first falls to ", ability.hp_pct(),
                          "% HP or less");
    case v1::TRIGGER_KILL:
      return owner + " kills an enemy";
    case v1::TRIGGER_DEATH:
      return owner + " dies";
    case v1::TRIGGER_ALLY_DEATH:
      return "an ally dies";
    case v1::TRIGGER_ENEMY_DEATH:
      return "an enemy dies";
    case v1::TRIGGER_STATUS_APPLIED:
      return absl::StrCat(
          owner, " applies ",
          ability.status().empty() ? "a status" : ability.status(),
          " to a unit");
    case v1::TRIGGER_ALLY_SKILL:
      return absl::StrCat(context.IsHeldByBanner() ? "an" : "another",
                          " ally uses a timed skill");
    case v1::TRIGGER_ORDER_GIVEN:
      return "the order is given";
    case v1::TRIGGER_ORDER_DONE:
      return "the order is completed";
    default:
      return kNoWords;
  }
}

std::string PassiveWords(const v1::Ability& ability,
                         const AbilityContext& context) {
  std::string words = absl::StrCat(Selector(ability.to(), context), " has ",
                                   Modifiers(ability.passive()));
  if (ability.has_while_hp_at_most_pct()) {
    absl::StrAppend(&words, " while it is at ", ability.while_hp_at_most_pct(),
                    "% HP or less");
  }
  return words;
}

// Words the effects in order. Effects that share one roll are listed together,
// where the first of them stands.
std::string EffectsWords(const v1::Ability& ability,
                         const AbilityContext& context) {
  std::vector<std::string> phrases;
  std::vector<std::string> shares;
  size_t table_at = 0;
  for (const v1::Effect& effect : ability.effects()) {
    if (effect.share_pct() == 0) {
      phrases.push_back(Effect(effect, context));
      continue;
    }
    if (shares.empty()) {
      table_at = phrases.size();
      phrases.emplace_back();
    }
    shares.push_back(
        absl::StrCat(Effect(effect, context), " (", effect.share_pct(), "%)"));
  }
  if (!shares.empty()) {
    phrases[table_at] =
        (shares.size() > 1 ? "either " : "") + absl::StrJoin(shares, " or ");
  }
  return absl::StrJoin(phrases, ", then ");
}

std::string TriggeredWords(const v1::Ability& ability,
                           const AbilityContext& context) {
  std::string words = Trigger(ability, context.holder) + ", ";
  if (ability.has_chance_pct() && ability.chance_pct() < 100) {
    absl::StrAppend(&words, "with a chance of ", ability.chance_pct(), "%, ");
  }
  absl::StrAppend(&words, "it ", EffectsWords(ability, context));
  if (!ability.has_max_uses()) return words;
  if (ability.max_uses() == 0)
    return words + ". It has no uses, so it never does";
  return absl::StrCat(words, ". It does so at most ", Times(ability.max_uses()),
                      " a battle");
}

}  // namespace

std::string Trigger(const v1::Ability& ability, v1::EntryKind holder) {
  const std::string nth =
      ability.every_nth() > 1
          ? "every " + Ordinal(ability.every_nth()) + " time"
          : "";
  switch (ability.on()) {
    case v1::TRIGGER_START:
      return "at the start of the battle";
    case v1::TRIGGER_TIMER:
      return nth.empty()
                 ? "every " + text::FormatDuration(ability.every_ms())
                 : absl::StrCat(nth, " that its timer of ",
                                text::FormatDuration(ability.every_ms()),
                                " comes due");
    case v1::TRIGGER_ORDER_STEP:
      return "at each step but the last";
    default:
      return absl::StrCat(nth.empty() ? "when" : nth, " ",
                          Occurrence(ability, {holder, ability.on()}));
  }
}

std::string Ability(const v1::Ability& ability, v1::EntryKind holder) {
  const AbilityContext context = {holder, ability.on()};
  const std::string words = ability.has_passive()
                                ? PassiveWords(ability, context)
                                : TriggeredWords(ability, context);
  std::vector<std::string> conditions;
  for (const v1::Condition& condition : ability.conditions()) {
    conditions.push_back(Condition(condition, context));
  }
  if (conditions.empty()) return Sentence(words);
  return Sentence(absl::StrCat("if ", Listed(conditions),
                               ability.has_passive() ? ", " : ": ", words));
}

}  // namespace lanesim::describe
