#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/terms.h"
#include "sim/describe/ability.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe {
namespace {

using ::google::protobuf::FieldDescriptor;

struct ModifierWords {
  std::string_view field;
  // `#` stands for the number with its sign and unit, and `(s)` makes a plural.
  // A modifier that is only on or off has no `#`.
  const char* words;
};

constexpr auto kModifierWords = std::to_array<ModifierWords>({
    {"hp", "# max HP"},
    {"hp_pct", "# max HP"},
    {"attack", "# attack"},
    {"attack_pct", "# attack"},
    {"interval_ms", "# attack interval"},
    {"interval_pct", "# attack interval"},
    {"defense", "# defense"},
    {"cooldown_pct", "# cooldown on timed skills"},
    {"lifesteal_pct", "# lifesteal"},
    {"thorns_pct", "# thorns"},
    {"splash_pct", "# splash damage to the other enemies"},
    {"pierce_pct", "# pierce damage to the back lane"},
    {"max_hp_damage_pct", "# of the target's max HP as damage on each swing"},
    {"opening_crits", "# opening crit(s)"},
    {"crit_pct", "# crit chance"},
    {"extra_attack_pct", "# chance of an extra swing"},
    {"revive_pct", "# max HP to revive with, once a battle"},
    {"area", "attacks that hit every enemy"},
    {"true_damage", "attacks that ignore defense"},
    {"back_first", "attacks that go for the rearmost lane"},
    {"undying", "HP that cannot fall below 1"},
    {"skill_repeats", "# repeat(s) of each timed skill"},
    {"hit_cap_pct", "# towards the cap on a hit"},
    {"dodge_pct", "# chance to dodge a swing"},
    {"taunt", "a taunt that draws the enemies' swings"},
    {"cleave_pct", "# cleave damage to the rest of the target's lane"},
    {"energy_max", "# max energy"},
    {"energy_start", "# starting energy"},
    {"energy_per_second", "# energy each second"},
    {"energy_per_attack", "# energy for each attack"},
    {"energy_per_hit", "# energy for each hit taken"},
    {"energy_cost", "# energy cost"},
    {"energy_cost_pct", "# energy cost"},
});

std::string OneModifier(const FieldDescriptor& field, int32_t value) {
  // The usual values of these two modifiers read better in other words.
  if (field.name() == "hit_cap_pct" && value > 0 && value < 100) {
    return absl::StrCat("a cap of ", 100 - value,
                        "% of max HP on the damage of one hit");
  }
  if (field.name() == "revive_pct" && value > 0)
    return absl::StrCat("one revival with ", value, "% HP");
  const auto* const found =
      std::ranges::find(kModifierWords, field.name(), &ModifierWords::field);
  if (found == kModifierWords.end()) return kNoWords;
  std::string words = found->words;
  const std::string number =
      (value > 0 ? "+" : "") + QuantityText(field, value);
  if (!words.starts_with('#'))
    return value == 1 ? words : absl::StrCat(number, " towards ", words);
  return absl::StrReplaceAll(
      words, {{"#", number}, {"(s)", value == 1 || value == -1 ? "" : "s"}});
}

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
      return "each " +
             Filter(absl::StrCat("neighbor in ", context.Possessive(), " lane"),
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

std::string Modifiers(const v1::Modifiers& modifiers) {
  const auto& reflection = *v1::Modifiers::GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(modifiers, &fields);
  std::vector<std::string> parts;
  parts.reserve(fields.size());
  for (const FieldDescriptor* field : fields)
    parts.push_back(OneModifier(*field, reflection.GetInt32(modifiers, field)));
  return parts.empty() ? "no modifiers" : Listed(parts);
}

std::string CopiesCount(int32_t max_copies) {
  return max_copies == 1
             ? "only one copy counts"
             : absl::StrCat("at most ", max_copies, " copies count");
}

bool HasCost(const v1::Ability& ability) {
  return ability.energy_cost() != 0 || ability.spends_all_energy();
}

bool ChoosesMany(v1::Who who) {
  return who == v1::WHO_ALLIES || who == v1::WHO_ENEMIES ||
         who == v1::WHO_NEIGHBORS || who == v1::WHO_LANE_AHEAD ||
         who == v1::WHO_LANE_BEHIND;
}

bool MayChooseAnother(v1::Who who) {
  return who != v1::WHO_UNSPECIFIED && who != v1::WHO_SELF &&
         who != v1::WHO_OTHER && !ChoosesMany(who);
}

}  // namespace lanesim::describe
