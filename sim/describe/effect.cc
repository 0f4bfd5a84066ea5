#include "sim/describe/effect.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/text/format.h"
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

// "20 damage", "8 damage per fallen ally" or "damage equal to 20 plus 50% of
// its attack".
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
                          ? absl::StrCat("deals ", whom, " ", amount)
                          : absl::StrCat("deals ", amount, " to ", whom);
  if (effect.ignores_defense()) words += ", ignoring defense";
  if (effect.bonus().pct() != 0) {
    absl::StrAppend(&words, ", ", text::FormatInteger(effect.bonus().pct()),
                    "% more against any ",
                    Filter("unit", effect.bonus().against()));
  }
  return words;
}

std::string DispelWords(const v1::Effect& effect, const std::string& whom) {
  return absl::StrCat("removes ",
                      effect.status().empty()
                          ? "all statuses that enemies applied"
                          : effect.status(),
                      " from ", whom);
}

std::string ActionWords(const v1::Effect& effect,
                        const AbilityContext& context) {
  const std::string whom = Selector(effect.to(), context);
  const std::string time = Duration(effect.duration_ms());
  const std::string lane = catalog::LaneName(effect.lane()) + " lane";
  switch (effect.action()) {
    case v1::ACTION_DAMAGE:
      return DamageWords(effect, whom, context);
    case v1::ACTION_HEAL:
      return absl::StrCat("heals ", whom, " by ",
                          Amount(effect, "HP", context));
    case v1::ACTION_SHIELD:
      return absl::StrCat("gives ", whom, " a shield of ",
                          Amount(effect, "HP", context),
                          effect.duration_ms() == 0 ? "" : " for " + time);
    case v1::ACTION_STATUS:
      return absl::StrCat("applies ", effect.status(), " to ", whom);
    case v1::ACTION_SUMMON:
      return absl::StrCat("summons one ", effect.unit(), " to the ", lane);
    case v1::ACTION_FREEZE:
      return absl::StrCat("freezes the attacks of ", whom, " for ", time);
    case v1::ACTION_STOP_TIME:
      return absl::StrCat("stops the attacks and timed skills of ", whom,
                          " for ", time);
    case v1::ACTION_PULL:
      return absl::StrCat("pulls ", whom, " to the head of the front lane");
    case v1::ACTION_MIMIC: {
      v1::Selector other;
      other.set_who(v1::WHO_OTHER);
      return absl::StrCat("copies the base HP, attack and attack interval of ",
                          Selector(other, context), ", where they are better");
    }
    case v1::ACTION_TICK:
      return absl::StrCat(
          "makes ", effect.status().empty() ? "each status" : effect.status(),
          " on ", whom, " tick at once");
    case v1::ACTION_STRIP_SHIELDS:
      return "strips all shields from " + whom;
    case v1::ACTION_DISPEL:
      return DispelWords(effect, whom);
    case v1::ACTION_WARD:
      return absl::StrCat("gives ", whom, " ",
                          text::FormatCount(effect.amount(), "ward"),
                          " (a ward blocks one debuff)");
    case v1::ACTION_DELAY_SKILLS:
      return absl::StrCat("delays the timed skills of ", whom, " by ", time);
    case v1::ACTION_MOVE:
      return absl::StrCat("moves ", whom, " to the end of the ", lane);
    default:
      return kNoWords;
  }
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
