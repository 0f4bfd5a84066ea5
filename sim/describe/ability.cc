#include "sim/describe/ability.h"

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "sim/base/text/format.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/actions.h"
#include "sim/catalog/terms.h"
#include "sim/describe/modifier_words.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe {
namespace {

std::string CountedThing(const v1::Scaling& per,
                         const AbilityContext& context) {
  switch (per.count()) {
    case v1::COUNT_ENEMY_STACKS:
      return "stack of " + per.status() + " on the enemies";
    case v1::COUNT_SWINGS:
      return "swing that " + context.Subject() + " has made";
    case v1::COUNT_FALLEN_ALLIES:
      return "fallen ally";
    case v1::COUNT_ENERGY_SPENT:
      return "point of energy spent";
    default:
      return kNoWords;
  }
}

// Says whose HP an effect reads when it reads that of its target.
std::string TargetsPossessive(v1::Who who, const AbilityContext& context) {
  if (who == v1::WHO_SELF) return context.Possessive();
  return ChoosesMany(who) ? "each one's" : "that unit's";
}

// Words the terms of an effect's size that are percentages, as in "50% of its
// attack".
std::vector<std::string> PercentTerms(const v1::Effect& effect,
                                      const AbilityContext& context) {
  const std::string targets = TargetsPossessive(effect.to().who(), context);
  // Without "own", "its" could be read as the target that was just named.
  const bool says_own = context.holder == v1::ENTRY_KIND_UNIT &&
                        effect.to().who() != v1::WHO_SELF;
  const std::string owners = context.Possessive() + (says_own ? " own" : "");
  std::vector<std::string> terms;
  const auto add = [&](int32_t percent, const std::string& whose,
                       const char* stat) {
    if (percent == 0) return;
    terms.push_back(
        absl::StrCat(text::FormatInteger(percent), "% of ", whose, " ", stat));
  };
  add(effect.attack_pct(),
      effect.action() == v1::ACTION_DAMAGE ? context.Possessive() : owners,
      "attack");
  add(effect.own_max_hp_pct(), owners, "max HP");
  add(effect.max_hp_pct(), targets, "max HP");
  add(effect.missing_hp_pct(), targets, "missing HP");
  return terms;
}

// Words an amount, as in "20 damage", "8 damage per fallen ally", "20 HP plus
// 10% of its max HP" or "damage equal to 20 plus 50% of its attack".
std::string Amount(const v1::Effect& effect, const std::string& noun,
                   const AbilityContext& context) {
  const std::string flat = text::FormatInteger(effect.amount());
  const std::string each = text::FormatInteger(effect.per().amount());
  const std::string per =
      effect.has_per() ? " per " + CountedThing(effect.per(), context) : "";
  std::vector<std::string> terms = PercentTerms(effect, context);
  if (terms.empty()) {
    if (!effect.has_per()) return flat + " " + noun;
    if (effect.amount() == 0) return absl::StrCat(each, " ", noun, per);
    return absl::StrCat(flat, " ", noun, " plus ", each, per);
  }
  const bool is_damage = effect.action() == v1::ACTION_DAMAGE;
  const std::string unit = is_damage ? "" : " " + noun;
  if (effect.amount() != 0) terms.insert(terms.begin(), flat + unit);
  if (effect.has_per()) terms.push_back(absl::StrCat(each, unit, per));
  return absl::StrCat(is_damage ? noun + " equal to " : "",
                      absl::StrJoin(terms, " plus "));
}

std::string DamageWords(const v1::Effect& effect, const std::string& whom,
                        const AbilityContext& context) {
  const std::string amount = Amount(effect, "damage", context);
  // A long amount goes last, so that the target is not read as part of it.
  std::string words = effect.has_per() || !PercentTerms(effect, context).empty()
                          ? absl::StrCat(whom, " ", amount)
                          : absl::StrCat(amount, " to ", whom);
  if (effect.ignores_defense()) words += ", ignoring defense";
  if (effect.bonus().pct() != 0) {
    absl::StrAppend(&words, ", ", text::FormatInteger(effect.bonus().pct()),
                    "% more against any ",
                    Filter("unit", effect.bonus().against()));
  }
  return words;
}

// Fills in the placeholders of the action's wording (sim/catalog/actions.cc).
std::string ActionWords(const v1::Effect& effect,
                        const AbilityContext& context) {
  const catalog::ActionInfo& info = catalog::InfoOf(effect.action());
  const std::string whom = Selector(effect.to(), context);
  const std::string time = text::FormatDuration(effect.duration_ms());
  v1::Selector other;
  other.set_who(v1::WHO_OTHER);
  return absl::StrReplaceAll(
      info.words,
      {{"{to}", whom},
       {"{other}", Selector(other, context)},
       {"{amount}", text::FormatInteger(effect.amount())},
       {"{s}", effect.amount() == 1 ? "" : "s"},
       {"{hp}", Amount(effect, "HP", context)},
       {"{energy}", Amount(effect, "energy", context)},
       {"{hp_pct}", absl::StrCat(effect.hp_pct())},
       {"{if_it_is}",
        ChoosesMany(effect.to().who()) ? "that is" : "if that unit is"},
       {"{with_stars}",
        effect.inherits_stars() ? ", with its summoner's stars" : ""},
       {"{damage_to}", DamageWords(effect, whom, context)},
       {"{duration}", time},
       {"{for_duration}", effect.duration_ms() == 0 ? "" : " for " + time},
       {"{status}",
        effect.status().empty() ? info.any_status : effect.status()},
       {"{unit}", effect.unit()},
       {"{lane}", catalog::ValueName(effect.lane())}});
}

// Returns a phrase with no subject, such as "deals 40 damage to a random enemy,
// 3 times, choosing afresh each time". The effect's `share_pct` is left to the
// description of the ability.
std::string Effect(const v1::Effect& effect, const AbilityContext& context) {
  std::string words = ActionWords(effect, context);
  const char* const afresh =
      MayChooseAnother(effect.to().who()) ? ", choosing afresh each time" : "";
  if (effect.times() > 1)
    absl::StrAppend(&words, ", ", Times(effect.times()), afresh);
  if (effect.once_per_energy() != 0) {
    absl::StrAppend(
        &words, ", once for ",
        effect.once_per_energy() == 1
            ? "each point of"
            : "every " + text::FormatInteger(effect.once_per_energy()),
        " energy spent", afresh);
  }
  if (effect.repeat_on_kill()) words += ", and again whenever that kills";
  return words;
}

std::string CanPay(const v1::Ability& ability, const AbilityContext& context) {
  if (ability.energy_cost() == 0)
    return context.Subject() + " has an energy pool";
  return absl::StrCat(context.Subject(), " can pay ",
                      text::FormatInteger(ability.energy_cost()), " energy");
}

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
    case v1::TRIGGER_ALLY_CAST:
      return context.IsHeldByBanner() ? "an ally casts" : "another ally casts";
    case v1::TRIGGER_ENEMY_CAST:
      return "an enemy casts";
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
  const std::string whom = Selector(ability.to(), context);
  const std::string modifiers = Modifiers(ability.passive());
  if (ability.aura()) {
    return absl::StrCat(
        context.IsHeldByBanner()
            ? "the banner's"
            : absl::StrCat("while ", context.Subject(), " stands, its"),
        " aura gives ", whom, " ", modifiers);
  }
  std::string words = absl::StrCat(whom, " has ", modifiers);
  if (ability.has_while_hp_at_most_pct()) {
    absl::StrAppend(&words, " while it is at ", ability.while_hp_at_most_pct(),
                    "% HP or less");
  }
  return words;
}

std::string EffectsWords(const v1::Ability& ability,
                         const AbilityContext& context) {
  std::vector<std::string> phrases;
  for (const auto& step : StepsOf(ability)) {
    std::string& phrase =
        phrases.emplace_back(step.size() > 1 ? "either " : "");
    for (const v1::Effect* effect : step) {
      absl::StrAppend(&phrase, effect == step.front() ? "" : " or ",
                      Effect(*effect, context));
      if (effect->share_pct() != 0)
        absl::StrAppend(&phrase, " (", effect->share_pct(), "%)");
    }
  }
  return absl::StrJoin(phrases, ", then ");
}

std::string TriggeredWords(const v1::Ability& ability,
                           const AbilityContext& context) {
  std::string words = Trigger(ability, context.holder);
  if (MustSayIfPayable(ability, context)) {
    // Only the occurrences at which the owner can pay count towards the n-th.
    absl::StrAppend(&words, ability.every_nth() > 1 ? " while " : ", if ",
                    CanPay(ability, context));
  }
  words += ", ";
  if (ability.has_chance_pct() && ability.chance_pct() < 100)
    absl::StrAppend(&words, "with a chance of ", ability.chance_pct(), "%, ");
  words += "it ";
  if (catalog::HasCost(ability)) {
    words += ability.spends_all_energy() ? "spends all its energy and "
                                         : "spends that and ";
  }
  words += EffectsWords(ability, context);
  if (!ability.has_max_uses()) return words;
  if (ability.max_uses() == 0)
    return words + ". It has no uses, so it never does";
  return absl::StrCat(words, ". It does so at most ", Times(ability.max_uses()),
                      " a battle");
}

// Returns a further sentence, without its full stop, or "" if there is no
// limit.
std::string CopiesWords(const v1::Ability& ability,
                        const AbilityContext& context) {
  if (ability.max_copies() == 0) return "";
  return absl::StrCat(
      ". ", Capitalized(CopiesCount(ability.max_copies())),
      CountsCopiesOnUnit(ability) ? " on a unit" : " on a side",
      SummonLosesCopy(ability, context) ? ", and none on a summon" : "");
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
    case v1::TRIGGER_ENERGY:
      return "whenever " + CanPay(ability, {holder, ability.on()});
    case v1::TRIGGER_ORDER_STEP:
      return "at each step but the last";
    default:
      return absl::StrCat(nth.empty() ? "when" : nth, " ",
                          Occurrence(ability, {holder, ability.on()}));
  }
}

std::string Ability(const v1::Ability& ability, v1::EntryKind holder) {
  const AbilityContext context = {holder, ability.on()};
  const std::string words =
      (ability.has_passive() ? PassiveWords(ability, context)
                             : TriggeredWords(ability, context)) +
      CopiesWords(ability, context);
  std::vector<std::string> conditions;
  for (const v1::Condition& condition : ability.conditions())
    conditions.push_back(Condition(condition, context));
  if (conditions.empty()) return Sentence(words);
  return Sentence(absl::StrCat("if ", Listed(conditions),
                               ability.has_passive() ? ", " : ": ", words));
}

}  // namespace lanesim::describe
