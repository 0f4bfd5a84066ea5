#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/ability_traits.h"
#include "sim/catalog/terms.h"
#include "sim/describe/ability.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe {
namespace {

// Words the filter's tag and lanes, as in "in the front or mid lane".
std::vector<std::string> Places(const v1::Filter& filter) {
  std::vector<std::string> lanes;
  for (const int lane : filter.lanes())
    lanes.push_back(catalog::ValueName(static_cast<v1::Lane>(lane)));
  std::vector<std::string> places;
  if (!filter.tag().empty())
    places.push_back("tagged " + text::Escape(filter.tag()));
  if (!lanes.empty())
    places.push_back("in the " + Listed(lanes, "or") + " lane");
  if (filter.in_order_lane()) places.emplace_back("in the order's lane");
  return places;
}

// Words what a unit must have to match, as in "50% HP or less".
std::vector<std::string> Traits(const v1::Filter& filter) {
  std::vector<std::string> traits;
  if (!filter.status().empty())
    traits.push_back("the status " + filter.status());
  if (filter.has_hp_at_most_pct())
    traits.push_back(absl::StrCat(filter.hp_at_most_pct(), "% HP or less"));
  if (filter.has_interval_at_most_ms()) {
    traits.push_back("an attack interval of " +
                     text::FormatDuration(filter.interval_at_most_ms()) +
                     " or less");
  }
  return traits;
}

std::string GradeOf(const v1::Filter& filter) {
  return EnumWord(*v1::Grade_descriptor(), filter.grade());
}

// Describes a fixed unit, with its filter as a test: "the target (if it ...)".
std::string WithFilterTest(const std::string& unit, const v1::Filter& filter) {
  std::vector<std::string> is = Places(filter);
  if (filter.grade() != v1::GRADE_UNSPECIFIED)
    is.insert(is.begin(), GradeOf(filter));
  const std::vector<std::string> has = Traits(filter);
  std::vector<std::string> tests;
  if (!is.empty()) tests.push_back("is " + Listed(is));
  if (!has.empty()) tests.push_back("has " + Listed(has));
  return tests.empty() ? unit : unit + " (if it " + Listed(tests) + ")";
}

std::string OtherOf(v1::Trigger on) {
  switch (on) {
    case v1::TRIGGER_ATTACK:
      return "the target";
    case v1::TRIGGER_HIT:
      return "the attacker";
    case v1::TRIGGER_DEATH:
      return "the killer";
    case v1::TRIGGER_KILL:
    case v1::TRIGGER_ENEMY_DEATH:
    case v1::TRIGGER_ENEMY_CAST:
      return "that enemy";
    case v1::TRIGGER_ALLY_DEATH:
    case v1::TRIGGER_ALLY_SKILL:
    case v1::TRIGGER_ALLY_CAST:
      return "that ally";
    default:
      return "that unit";
  }
}

}  // namespace

bool AbilityContext::IsHeldByBanner() const {
  return holder != v1::ENTRY_KIND_UNIT && holder != v1::ENTRY_KIND_EQUIPMENT;
}

std::string AbilityContext::Subject() const {
  if (IsHeldByBanner()) return "the banner";
  return holder == v1::ENTRY_KIND_UNIT ? "it" : "the wearer";
}

std::string AbilityContext::Object() const {
  if (IsHeldByBanner()) return "nobody (a banner is not a unit)";
  return holder == v1::ENTRY_KIND_UNIT ? "itself" : Subject();
}

std::string AbilityContext::Possessive() const {
  return holder == v1::ENTRY_KIND_UNIT ? "its" : Subject() + "'s";
}

std::string Filter(const std::string& noun, const v1::Filter& filter) {
  std::string words = filter.grade() == v1::GRADE_UNSPECIFIED
                          ? noun
                          : GradeOf(filter) + " " + noun;
  for (const std::string& place : Places(filter))
    absl::StrAppend(&words, " ", place);
  const std::vector<std::string> traits = Traits(filter);
  return traits.empty() ? words : words + " with " + Listed(traits);
}

std::string Selector(const v1::Selector& selector,
                     const AbilityContext& context) {
  const v1::Filter& filter = selector.filter();
  switch (selector.who()) {
    case v1::WHO_SELF:
      return WithFilterTest(
          context.on == v1::TRIGGER_UNSPECIFIED && !context.IsHeldByBanner()
              ? context.Subject()
              : context.Object(),
          filter);
    case v1::WHO_OTHER:
      return WithFilterTest(OtherOf(context.on), filter);
    case v1::WHO_ALLIES:
      return "every " + Filter("ally", filter);
    case v1::WHO_ENEMIES:
      return "every " + Filter("enemy", filter);
    case v1::WHO_FIRST_ENEMY:
      return "the first " + Filter("enemy", filter);
    case v1::WHO_WEAKEST_ALLY:
      return "the most hurt " + Filter("ally", filter);
    case v1::WHO_RANDOM_ALLY:
      return "a random " + Filter("ally", filter);
    case v1::WHO_RANDOM_ENEMY:
      return "a random " + Filter("enemy", filter);
    case v1::WHO_NEIGHBORS:
      return "each " + Filter(absl::StrCat("neighboring ally in ",
                                           context.Possessive(), " lane"),
                              filter);
    case v1::WHO_LANE_AHEAD:
      return "every " +
             Filter("ally one lane ahead of " + context.Subject(), filter);
    case v1::WHO_LANE_BEHIND:
      return "every " +
             Filter("ally one lane behind " + context.Subject(), filter);
    case v1::WHO_LOWEST_HP_ENEMY:
      return "the lowest-HP " + Filter("enemy", filter);
    case v1::WHO_HIGHEST_ATTACK_ENEMY:
      return "the highest-attack " + Filter("enemy", filter);
    default:
      return kNoWords;
  }
}

std::string Condition(const v1::Condition& condition,
                      const AbilityContext& context) {
  const std::string at_least =
      "at least " + text::FormatInteger(condition.at_least());
  switch (condition.kind_case()) {
    case v1::Condition::kCount:
      return absl::StrCat("the deck has ", at_least, " ",
                          Filter(condition.at_least() == 1 ? "unit" : "units",
                                 condition.count()));
    case v1::Condition::kTotalHp:
      return absl::StrCat("the deck's ", Filter("units", condition.total_hp()),
                          " have ", at_least, " max HP in all");
    case v1::Condition::kDistinctGrades:
      return "the deck has units of at least " +
             text::FormatCount(condition.distinct_grades(), "different grade");
    case v1::Condition::kOwnLane:
      return absl::StrCat(context.Subject(), " is placed in the ",
                          catalog::ValueName(condition.own_lane()), " lane");
    case v1::Condition::KIND_NOT_SET:
      break;
  }
  return kNoWords;
}

std::string CopiesCount(int32_t max_copies) {
  return max_copies == 1
             ? "only one copy counts"
             : absl::StrCat("at most ", max_copies, " copies count");
}

std::vector<std::vector<const v1::Effect*>> StepsOf(
    const v1::Ability& ability) {
  std::vector<std::vector<const v1::Effect*>> steps;
  std::optional<size_t> roll;
  for (const v1::Effect& effect : ability.effects()) {
    if (effect.share_pct() != 0 && roll) {
      steps[*roll].push_back(&effect);
      continue;
    }
    if (effect.share_pct() != 0) roll = steps.size();
    steps.push_back({&effect});
  }
  return steps;
}

bool MustSayIfPayable(const v1::Ability& ability,
                      const AbilityContext& context) {
  if (ability.on() == v1::TRIGGER_ENERGY) return false;
  return ability.energy_cost() != 0 ||
         (ability.spends_all_energy() && context.holder != v1::ENTRY_KIND_UNIT);
}

bool CountsCopiesOnUnit(const v1::Ability& ability) {
  return ability.has_passive() && ability.to().who() != v1::WHO_SELF;
}

bool SummonLosesCopy(const v1::Ability& ability,
                     const AbilityContext& context) {
  return ability.to().who() == v1::WHO_SELF &&
         context.holder == v1::ENTRY_KIND_UNIT;
}

bool ChoosesMany(v1::Who who) {
  return who == v1::WHO_ALLIES || who == v1::WHO_ENEMIES ||
         catalog::SelectsByPosition(who);
}

bool MayChooseAnother(v1::Who who) {
  return who != v1::WHO_UNSPECIFIED && who != v1::WHO_SELF &&
         who != v1::WHO_OTHER && !ChoosesMany(who);
}

}  // namespace lanesim::describe
