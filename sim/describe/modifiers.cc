#include "sim/describe/modifiers.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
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
});

std::string OneModifier(const FieldDescriptor& field, int32_t value) {
  // The usual values of these two modifiers read better in other words.
  if (field.name() == "hit_cap_pct" && value > 0 && value < 100) {
    return absl::StrCat("a cap of ", 100 - value,
                        "% of max HP on the damage of one hit");
  }
  if (field.name() == "revive_pct" && value > 0) {
    return absl::StrCat("one revival with ", value, "% HP");
  }
  const auto* const found =
      std::ranges::find(kModifierWords, field.name(), &ModifierWords::field);
  if (found == kModifierWords.end()) return kNoWords;
  std::string words = found->words;
  const std::string number = (value > 0 ? "+" : "") + Quantity(field, value);
  if (!words.starts_with('#')) {
    return value == 1 ? words : absl::StrCat(number, " towards ", words);
  }
  return absl::StrReplaceAll(
      words, {{"#", number}, {"(s)", value == 1 || value == -1 ? "" : "s"}});
}

}  // namespace

std::string Modifiers(const v1::Modifiers& modifiers) {
  const auto& reflection = *v1::Modifiers::GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(modifiers, &fields);
  std::vector<std::string> parts;
  parts.reserve(fields.size());
  for (const FieldDescriptor* field : fields) {
    parts.push_back(OneModifier(*field, reflection.GetInt32(modifiers, field)));
  }
  return parts.empty() ? "no modifiers" : Listed(parts);
}

}  // namespace lanesim::describe
