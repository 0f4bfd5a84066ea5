#include "sim/describe/modifier_words.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/descriptor.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe {
namespace {

using ::google::protobuf::FieldDescriptor;

// `#` stands for the number with its sign and unit, and `(s)` makes a plural. A
// modifier that is only on or off has no `#`.
struct ModifierWords {
  std::string_view field;
  const char* english;
  const char* korean;
};

constexpr auto kModifierWords = std::to_array<ModifierWords>({
    {"hp", "# max HP", "최대 체력 #"},
    {"hp_pct", "# max HP", "최대 체력 #"},
    {"attack", "# attack", "공격력 #"},
    {"attack_pct", "# attack", "공격력 #"},
    {"interval_ms", "# attack interval", "공격 간격 #"},
    {"interval_pct", "# attack interval", "공격 간격 #"},
    {"defense", "# defense", "방어력 #"},
    {"cooldown_pct", "# cooldown on timed skills", "주기 스킬 쿨다운 #"},
    {"lifesteal_pct", "# lifesteal", "흡혈 #"},
    {"thorns_pct", "# thorns", "반사 #"},
    {"splash_pct", "# splash damage to the other enemies",
     "다른 적에게 확산 피해 #"},
    {"pierce_pct", "# pierce damage to the back lane", "후방 레인 관통 피해 #"},
    {"max_hp_damage_pct", "# of the target's max HP as damage on each swing",
     "공격 시 대상 최대 체력 비례 피해 #"},
    {"opening_crits", "# opening crit(s)", "첫 치명타 #회"},
    {"crit_pct", "# crit chance", "치명타 확률 #"},
    {"extra_attack_pct", "# chance of an extra swing", "추가 공격 확률 #"},
    {"revive_pct", "# max HP to revive with, once a battle", "부활 시 체력 #"},
    {"area", "attacks that hit every enemy", "광역 공격(모든 적을 타격)"},
    {"true_damage", "attacks that ignore defense",
     "고정 피해(공격이 방어력을 무시)"},
    {"back_first", "attacks that go for the rearmost lane", "후방 우선 공격"},
    {"undying", "HP that cannot fall below 1", "불사(체력이 최소 1 남음)"},
    {"skill_repeats", "# repeat(s) of each timed skill", "주기 스킬 반복 #회"},
    {"hit_cap_pct", "# towards the cap on a hit", "한 번에 받는 피해 제한 #"},
    {"dodge_pct", "# chance to dodge a swing", "회피 확률 #"},
    {"taunt", "a taunt that draws the enemies' swings",
     "도발(적의 공격을 끌어옴)"},
    {"cleave_pct", "# cleave damage to the rest of the target's lane",
     "대상 레인 휩쓸기 피해 #"},
    {"energy_max", "# max energy", "최대 에너지 #"},
    {"energy_start", "# starting energy", "시작 에너지 #"},
    {"energy_per_second", "# energy each second", "초당 에너지 #"},
    {"energy_per_attack", "# energy for each attack", "공격 시 에너지 #"},
    {"energy_per_hit", "# energy for each hit taken", "피격 시 에너지 #"},
    {"energy_cost", "# energy cost", "에너지 비용 #"},
    {"energy_cost_pct", "# energy cost", "에너지 비용 #"},
});

std::string OneModifier(const FieldDescriptor& field, int32_t value,
                        bool korean) {
  // The usual values of these two modifiers read better in other words.
  if (field.name() == "hit_cap_pct" && value > 0 && value < 100) {
    return korean ? absl::StrCat("피해 상한(한 번에 최대 체력의 ", 100 - value,
                                 "%까지)")
                  : absl::StrCat("a cap of ", 100 - value,
                                 "% of max HP on the damage of one hit");
  }
  if (field.name() == "revive_pct" && value > 0) {
    return korean ? absl::StrCat("1회 부활(체력 ", value, "%)")
                  : absl::StrCat("one revival with ", value, "% HP");
  }
  const auto* const found =
      std::ranges::find(kModifierWords, field.name(), &ModifierWords::field);
  if (found == kModifierWords.end()) return kNoWords;
  std::string words = korean ? found->korean : found->english;
  const std::string number =
      (value > 0 ? "+" : "") + QuantityText(field, value, korean);
  if (words.find('#') != std::string::npos) {
    return absl::StrReplaceAll(
        words, {{"#", number}, {"(s)", value == 1 || value == -1 ? "" : "s"}});
  }
  if (value == 1) return words;
  return korean ? absl::StrCat(words, " 수치 ", number)
                : absl::StrCat(number, " towards ", words);
}

std::vector<std::string> EachModifier(const v1::Modifiers& modifiers,
                                      bool korean) {
  const auto& reflection = *v1::Modifiers::GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(modifiers, &fields);
  std::vector<std::string> parts;
  parts.reserve(fields.size());
  for (const FieldDescriptor* field : fields)
    parts.push_back(
        OneModifier(*field, reflection.GetInt32(modifiers, field), korean));
  return parts;
}

}  // namespace

std::string Modifiers(const v1::Modifiers& modifiers) {
  const std::vector<std::string> parts =
      EachModifier(modifiers, /*korean=*/false);
  return parts.empty() ? "no modifiers" : Listed(parts);
}

std::string in_korean::Modifiers(const v1::Modifiers& modifiers) {
  const std::vector<std::string> parts =
      EachModifier(modifiers, /*korean=*/true);
  return parts.empty() ? "수치가 없는" : absl::StrJoin(parts, ", ");
}

}  // namespace lanesim::describe
