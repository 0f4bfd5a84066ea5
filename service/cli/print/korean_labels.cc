#include "service/cli/print/korean_labels.h"

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "google/protobuf/message.h"
#include "sim/catalog/entries.h"
#include "sim/describe/trigger_labels.h"

namespace lanesim::cli {
namespace {

// An empty word marks a message that a label can do without.
constexpr auto kKoreanFields =
    std::to_array<std::pair<std::string_view, const char*>>({
        // The catalog's lists and rules.
        {"account", "계정 규칙"},
        {"artifacts", "아티팩트"},
        {"economy", "런 규칙"},
        {"equipment", "장비"},
        {"lane_rules", "배치 규칙"},
        {"lanes", "레인"},
        {"monsters", "몬스터"},
        {"order_rules", "명령 규칙"},
        {"orders", "명령"},
        {"perks", "퍽"},
        {"quests", "퀘스트"},
        {"stages", "스테이지"},
        {"statuses", "상태"},
        {"synergies", "시너지"},
        {"terrain", "지형"},
        {"units", "기물"},
        {"upgrades", "강화"},
        // The messages within them.
        {"against", "대상"},
        {"bonus", ""},
        {"conditions", "조건"},
        {"count", "대상"},
        {"effects", "효과"},
        {"energy", "에너지"},
        {"event", "이벤트"},
        {"filter", ""},
        {"growth", "성장"},
        {"modifiers", ""},
        {"monster", "몬스터"},
        {"needs", "필요 대상"},
        {"passive", ""},
        {"per", "개수당"},
        {"tick", "지속 효과"},
        {"to", "대상"},
        {"total_hp", "체력 합계"},
        // The numbers.
        {"amount", "수치"},
        {"area", "광역 공격"},
        {"at_least", "기준값"},
        {"attack", "공격력"},
        {"attack_pct", "공격력 비율"},
        {"back_first", "후열 우선 공격"},
        {"chance_pct", "발동 확률"},
        {"cleave_pct", "휩쓸기"},
        {"cooldown_pct", "쿨타임"},
        {"cost", "비용"},
        {"crit_pct", "치명타 확률"},
        {"damage", "피해량"},
        {"damage_max_hp_pct", "최대 체력 비례 피해"},
        {"defense", "방어력"},
        {"distinct_grades", "등급의 가짓수"},
        {"dodge_pct", "회피 확률"},
        {"duration_ms", "지속 시간"},
        {"energy_cost", "에너지 비용"},
        {"energy_cost_pct", "에너지 비용 비율"},
        {"energy_max", "최대 에너지"},
        {"energy_per_attack", "공격 시 에너지"},
        {"energy_per_hit", "피격 시 에너지"},
        {"energy_per_second", "초당 에너지"},
        {"energy_start", "시작 에너지"},
        {"every_ms", "주기"},
        {"every_nth", "발동에 필요한 횟수"},
        {"extra_attack_pct", "추가 공격 확률"},
        {"extra_time_ms", "추가 제한 시간"},
        {"free_hp", "체력 보상"},
        {"growth_pct", "성장률"},
        {"heal", "회복량"},
        {"hit_cap_pct", "한 번에 받는 피해 제한"},
        {"hp", "체력"},
        {"hp_at_most_pct", "체력 상한"},
        {"hp_pct", "체력 비율"},
        {"interval_at_most_ms", "공격 간격 상한"},
        {"interval_ms", "공격 간격"},
        {"interval_pct", "공격 간격 비율"},
        {"lifesteal_pct", "흡혈"},
        {"max", "최대치"},
        {"max_copies", "중복 적용 한도"},
        {"max_hp_damage_pct", "최대 체력 비례 피해"},
        {"max_hp_pct", "대상 최대 체력 계수"},
        {"max_stacks", "최대 중첩"},
        {"max_units", "레인당 최대 기물 수"},
        {"max_uses", "최대 발동 횟수"},
        {"missing_hp_pct", "대상이 잃은 체력 계수"},
        {"once_per_energy", "1회당 에너지"},
        {"opening_crits", "첫 치명타 횟수"},
        {"own_max_hp_pct", "자신의 최대 체력 계수"},
        {"pct", "추가 피해"},
        {"per_attack", "공격 시 획득량"},
        {"per_hit", "피격 시 획득량"},
        {"per_second", "초당 획득량"},
        {"pierce_pct", "관통"},
        {"point_attack", "포인트당 공격력"},
        {"point_hp", "포인트당 체력"},
        {"revive_pct", "부활 시 체력"},
        {"share_pct", "선택 확률"},
        {"skill_repeats", "스킬 반복 횟수"},
        {"splash_pct", "확산 피해"},
        {"start", "시작값"},
        {"steps", "단계 수"},
        {"strength_pct", "강함"},
        {"surge_pct", "급성장률"},
        {"taunt", "도발"},
        {"thorns_pct", "반사"},
        {"tier", "티어"},
        {"times", "반복 횟수"},
        {"true_damage", "고정 피해"},
        {"undying", "불사"},
        {"upkeep", "유지 비용"},
        {"while_hp_at_most_pct", "적용되는 체력 상한"},
    });

const char* KoreanAmount(v1::Action action) {
  if (action == v1::ACTION_DAMAGE) return "피해량";
  if (action == v1::ACTION_HEAL) return "회복량";
  if (action == v1::ACTION_GIVE_ENERGY || action == v1::ACTION_DRAIN_ENERGY ||
      action == v1::ACTION_STEAL_ENERGY)
    return "에너지";
  return action == v1::ACTION_SHIELD ? "보호막" : "횟수";
}

// `path` starts with an entry and one of its abilities.
std::string KoreanAbility(const v1::Catalog& catalog,
                          const catalog::Path& path) {
  const catalog::CatalogEntry entry =
      catalog::EntriesIn(catalog, *path[0].field)[path[0].index];
  const std::string trigger =
      describe::TriggerLabels(entry)[path[1].index].korean;
  return trigger.empty() ? "패시브" : absl::StrCat("능력(", trigger, ")");
}

}  // namespace

std::string KoreanField(std::string_view name) {
  for (const auto& [field, word] : kKoreanFields) {
    if (field == name) return word;
  }
  return std::string(name);
}

std::string KoreanLabel(const v1::Catalog& catalog, const catalog::Path& path) {
  std::vector<std::string> words;
  const google::protobuf::Message* parent = &catalog;
  const v1::Effect* effect = nullptr;
  for (size_t i = 1; i < path.size(); ++i) {
    parent = &catalog::MessageAt(*parent, path[i - 1]);
    if (parent->GetDescriptor() == v1::Effect::descriptor())
      effect = static_cast<const v1::Effect*>(parent);
    const auto& [field, index] = path[i];
    if (field->name() == "abilities") {
      words.push_back(KoreanAbility(catalog, path));
    } else if (field->name() == "amount" && effect != nullptr) {
      words.emplace_back(KoreanAmount(effect->action()));
    } else if (index != catalog::Step::kWhole &&
               parent->GetReflection()->FieldSize(*parent, field) > 1) {
      words.push_back(absl::StrCat(KoreanField(field->name()), " ", index + 1));
    } else if (field->name() != "effects") {
      words.push_back(KoreanField(field->name()));
    }
  }
  std::erase(words, "");
  return absl::StrJoin(words, " ");
}

}  // namespace lanesim::cli
