#include "sim/describe/effect.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "sim/base/text/format.h"
#include "sim/catalog/actions.h"
#include "sim/catalog/terms.h"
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
    default:
      return kNoWords;
  }
}

// Words an amount, as in "20 damage", "8 damage per fallen ally" or "damage
// equal to 20 plus 50% of its attack".
std::string Amount(const v1::Effect& effect, const std::string& noun,
                   const AbilityContext& context) {
  const std::string flat = text::FormatInteger(effect.amount());
  const std::string each = text::FormatInteger(effect.per().amount());
  const std::string per =
      effect.has_per() ? " per " + CountedThing(effect.per(), context) : "";
  if (effect.attack_pct() == 0) {
    if (!effect.has_per()) return flat + " " + noun;
    if (effect.amount() == 0) return absl::StrCat(each, " ", noun, per);
    return absl::StrCat(flat, " ", noun, " plus ", each, per);
  }
  std::vector<std::string> terms;
  if (effect.amount() != 0) terms.push_back(flat);
  terms.push_back(absl::StrCat(text::FormatInteger(effect.attack_pct()),
                               "% of ", context.Possessive(), " attack"));
  if (effect.has_per()) terms.push_back(each + per);
  return absl::StrCat(noun, " equal to ", absl::StrJoin(terms, " plus "));
}

std::string DamageWords(const v1::Effect& effect, const std::string& whom,
                        const AbilityContext& context) {
  const std::string amount = Amount(effect, "damage", context);
  // A long amount goes last, where it cannot swallow the target.
  std::string words = effect.has_per() || effect.attack_pct() != 0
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
       {"{damage_to}", DamageWords(effect, whom, context)},
       {"{duration}", time},
       {"{for_duration}", effect.duration_ms() == 0 ? "" : " for " + time},
       {"{status}",
        effect.status().empty() ? info.any_status : effect.status()},
       {"{unit}", effect.unit()},
       {"{lane}", catalog::LaneName(effect.lane())}});
}

bool MayChooseAnother(v1::Who who) {
  return who == v1::WHO_FIRST_ENEMY || who == v1::WHO_WEAKEST_ALLY ||
         who == v1::WHO_RANDOM_ALLY || who == v1::WHO_RANDOM_ENEMY;
}

}  // namespace

std::string Effect(const v1::Effect& effect, const AbilityContext& context) {
  std::string words = ActionWords(effect, context);
  if (effect.times() > 1) {
    absl::StrAppend(&words, ", ", Times(effect.times()),
                    MayChooseAnother(effect.to().who())
                        ? ", choosing afresh each time"
                        : "");
  }
  if (effect.repeat_on_kill()) words += ", and again whenever that kills";
  return words;
}

}  // namespace lanesim::describe
