#include "sim/describe/korean_terms.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "sim/base/text/utf8.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe::in_korean {
namespace {

struct Term {
  std::string_view name;
  const char* word;
};

// A name with a dot is that of the field in one message only.
constexpr auto kFieldTerms = std::to_array<Term>({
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
    {"abilities", "능력"},
    {"against", "대상"},
    {"bonus", ""},
    {"conditions", "조건"},
    {"count", "대상"},
    {"effects", "효과"},
    {"energy", ""},
    {"event", "이벤트"},
    {"filter", ""},
    {"growth", "성장"},
    {"modifiers", ""},
    {"monster", "몬스터"},
    {"needs", "필요 대상"},
    {"passive", ""},
    {"per", "개수당"},
    {"pve_win", "PvE 승리"},
    {"pvp_loss", "PvP 패배"},
    {"pvp_win", "PvP 승리"},
    {"shop", "상점"},
    {"tick", "지속 효과"},
    {"to", "대상"},
    {"total_hp", "체력 합계"},
    // The numbers of entries.
    {"Ability.hp_pct", "발동 기준 체력"},
    {"Effect.hp_pct", "처형 기준 체력"},
    {"Quest.count", "목표 수치"},
    {"Scaling.count", "기준"},
    {"amount", "수치"},
    {"area", "광역 공격"},
    {"at_least", "기준값"},
    {"attack", "공격력"},
    {"attack_pct", "공격력 비율"},
    {"back_first", "후방 우선 공격"},
    {"chance_pct", "발동 확률"},
    {"chapter", "챕터"},
    {"cleave_pct", "휩쓸기"},
    {"cooldown_pct", "쿨다운"},
    {"cost", "비용"},
    {"crit_pct", "치명타 확률"},
    {"damage", "피해량"},
    {"damage_max_hp_pct", "최대 체력 비례 피해"},
    {"day", "일차"},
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
    {"experience", "경험치"},
    {"extra_attack_pct", "추가 공격 확률"},
    {"extra_time_ms", "추가 제한 시간"},
    {"free_hp", "체력 보상"},
    {"gold", "골드"},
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
    {"max", "최대 에너지"},
    {"max_copies", "중복 적용 한도"},
    {"max_hp_damage_pct", "최대 체력 비례 피해"},
    {"max_hp_pct", "대상 최대 체력 계수"},
    {"max_level", "최대 레벨"},
    {"max_stacks", "최대 중첩"},
    {"max_units", "레인당 최대 기물 수"},
    {"max_uses", "최대 발동 횟수"},
    {"missing_hp_pct", "대상이 잃은 체력 계수"},
    {"once_per_energy", "1회당 에너지"},
    {"opening_crits", "첫 치명타 횟수"},
    {"opens_at_ms", "개시 시각"},
    {"own_max_hp_pct", "자신의 최대 체력 계수"},
    {"par_ms", "기준 시간"},
    {"pct", "추가 피해"},
    {"per_attack", "공격 시 에너지"},
    {"per_hit", "피격 시 에너지"},
    {"per_second", "초당 에너지"},
    {"pierce_pct", "관통"},
    {"point_attack", "포인트당 공격력"},
    {"point_hp", "포인트당 체력"},
    {"price", "가격"},
    {"repeat_after_ms", "재사용 대기 시간"},
    {"revive_pct", "부활 시 체력"},
    {"share_pct", "선택 확률"},
    {"skill_repeats", "스킬 반복 횟수"},
    {"splash_pct", "확산 피해"},
    {"start", "시작 에너지"},
    {"steps", "단계 수"},
    {"strength_pct", "강함"},
    {"supply", "보급"},
    {"surge_pct", "급성장률"},
    {"taunt", "도발"},
    {"thorns_pct", "반사"},
    {"tier", "티어"},
    {"times", "반복 횟수"},
    {"true_damage", "고정 피해"},
    {"undying", "불사"},
    {"upkeep", "유지 비용"},
    {"while_hp_at_most_pct", "적용되는 체력 상한"},
    // Their other values.
    {"action", "동작"},
    {"artifact", "아티팩트"},
    {"aura", "오라"},
    {"back", "후방"},
    {"benefit", "혜택"},
    {"boss", "보스"},
    {"category", "분류"},
    {"code", "코드"},
    {"front", "전방"},
    {"goal", "목표"},
    {"grade", "등급"},
    {"id", "ID"},
    {"ignores_defense", "방어력 무시"},
    {"in_order_lane", "명령한 레인"},
    {"inherits_stars", "성급 계승"},
    {"lane", "레인"},
    {"mid", "중앙"},
    {"name", "이름"},
    {"name_ko", "한국어 이름"},
    {"on", "발동 시점"},
    {"origin", "출처"},
    {"own_lane", "배치된 레인"},
    {"playable", "획득 가능"},
    {"rarity", "희귀도"},
    {"repeat_on_kill", "처치 시 반복"},
    {"slot", "부위"},
    {"spends_all_energy", "에너지 전부 소모"},
    {"status", "상태"},
    {"tag", "태그"},
    {"tags", "태그"},
    {"unit", "기물"},
    {"who", "선택 방식"},
    // The rules of runs and accounts, in the order of economy.proto.
    {"days", "일수"},
    {"hours", "하루의 구성"},
    {"lives", "라이프"},
    {"start_gold", "시작 골드"},
    {"start_units", "시작 기물 수"},
    {"terrain_every_days", "지형 주기(일)"},
    {"ghost_wins_apart", "상대와의 승수 차이"},
    {"rarity_pcts", "희귀도별 확률"},
    {"legendary_days", "전설 보상 일차"},
    {"legendary_streaks", "전설 보상 연승 수"},
    {"shop_pct", "상점 확률"},
    {"gold_pct", "골드 확률"},
    {"unit_pct", "기물 확률"},
    {"quest_pct", "퀘스트 확률"},
    {"free_option_pct", "무료 선택지 확률"},
    {"other_pct", "기타 확률"},
    {"purse_pcts", "골드 주머니별 확률"},
    {"purse_lows", "골드 주머니별 최솟값"},
    {"purse_highs", "골드 주머니별 최댓값"},
    {"unit_pcts", "기물 희귀도별 확률"},
    {"regeneration_artifact", "재생 아티팩트"},
    {"free_experience", "경험치 보상"},
    {"rest_attack_pct", "휴식 시 공격력"},
    {"offers", "진열 수"},
    {"price_multiple", "가격 배수"},
    {"refresh_gems", "새로 고침 보석"},
    {"free_refreshes", "무료 새로 고침 횟수"},
    {"kind_pcts", "상품 종류별 확률"},
    {"equipment_values", "장비 판매가"},
    {"artifact_values", "아티팩트 판매가"},
    {"unit_values", "기물 판매가"},
    {"top_tier_pcts", "상위 티어별 확률"},
    {"boss_every_days", "보스 주기(일)"},
    {"reward_pcts", "티어별 보상 비율"},
    {"gold_low", "최소 골드"},
    {"gold_high", "최대 골드"},
    {"drop_pcts", "희귀도별 드롭 확률"},
    {"hour_experience", "시간당 경험치"},
    {"event_experience", "이벤트 경험치"},
    {"level_cost", "레벨업 경험치"},
    {"level_cost_step", "레벨업 경험치 증가량"},
    {"level_gold", "레벨업 골드"},
    {"level_stat_points", "레벨업 능력치 포인트"},
    {"board_places", "레벨별 배치 수"},
    {"artifact_slots", "레벨별 아티팩트 칸"},
    {"merge_copies", "합성에 필요한 수"},
    {"fusion_parts", "융합 재료"},
    {"fusion_result", "융합 결과"},
    {"draft_size", "퍽 선택지 수"},
    {"perk_tier_levels", "퍽 티어별 해금 레벨"},
    {"main_tag_perks", "주 태그 퍽 수"},
    {"perks_per_kind", "종류별 퍽 한도"},
    {"max_perk_level", "퍽 최대 레벨"},
    {"start_gems", "시작 보석"},
    {"start_stamina", "시작 스태미나"},
    {"stamina_cap", "스태미나 상한"},
    {"stamina_period_seconds", "스태미나 회복 주기(초)"},
    {"run_cost", "런 비용"},
    {"stage_cost", "스테이지 비용"},
    {"boss_cost", "보스 비용"},
    {"gem_stamina", "구매 시 스태미나"},
    {"gem_price", "스태미나 구매 가격"},
    {"gem_purchases", "하루 구매 횟수"},
    {"ad_stamina", "광고 시 스태미나"},
    {"ads", "하루 광고 횟수"},
    {"stage_gold", "스테이지 골드"},
    {"stage_gold_step", "스테이지 골드 증가량"},
    {"first_clear_gold_pct", "첫 클리어 골드 비율"},
    {"repeat_gold_pct", "반복 클리어 골드 비율"},
    {"stage_experience", "스테이지 경험치"},
    {"repeat_experience_pct", "반복 클리어 경험치 비율"},
    {"stage_gems", "스테이지 보석"},
    {"boss_gems", "보스 보석"},
    {"drop_pct", "드롭 확률"},
    {"chest_pct", "상자 확률"},
    {"chapter_rarities", "챕터별 최고 희귀도"},
    {"sweep_stars", "소탕에 필요한 별"},
    {"run_win_gold", "런 승리당 골드"},
});

constexpr auto kValueTerms = std::to_array<Term>({
    {"BENEFIT_STAMINA_CAP", "스태미나 상한"},
    {"BENEFIT_STAMINA_PERIOD_PCT", "스태미나 회복 주기 단축"},
    {"BENEFIT_STAMINA_COST_PCT", "스태미나 비용 절감"},
    {"BENEFIT_GOLD_PCT", "골드 획득량"},
    {"BENEFIT_EXPERIENCE_PCT", "경험치 획득량"},
    {"BENEFIT_GEMS_PCT", "보석 획득량"},
    {"BENEFIT_DROP_PCT", "드롭 확률"},
    {"BENEFIT_SHOP_DISCOUNT_PCT", "상점 할인"},
    {"BENEFIT_FREE_REFRESHES", "무료 새로 고침"},
    {"GOAL_COLLECT", "기물 수집"},
    {"GOAL_WIN_PVP", "PvP 승리"},
    {"GOAL_WIN_PVE", "PvE 승리"},
    {"GOAL_REACH_DAY", "일차 도달"},
    {"GOAL_WEAR_LEGENDARY", "전설 장비 착용"},
    {"HOUR_EVENT", "이벤트"},
    {"HOUR_PVE", "PvE"},
    {"HOUR_PVP", "PvP"},
    {"LANE_FRONT", "전방"},
    {"LANE_MID", "중앙"},
    {"LANE_BACK", "후방"},
    {"MONSTER_TIER_BRONZE", "브론즈"},
    {"MONSTER_TIER_SILVER", "실버"},
    {"MONSTER_TIER_GOLD", "골드"},
    {"MONSTER_TIER_DIAMOND", "다이아몬드"},
    {"MONSTER_TIER_LEGENDARY", "전설"},
    {"ORIGIN_DESIGN", "기획서에 있음"},
    {"ORIGIN_ADDED", "기획서에 없음"},
    {"RARITY_COMMON", "일반"},
    {"RARITY_RARE", "희귀"},
    {"RARITY_EPIC", "영웅"},
    {"RARITY_LEGENDARY", "전설"},
    {"SLOT_WEAPON", "무기"},
    {"SLOT_ARMOR", "방어구"},
    {"SLOT_ACCESSORY", "장신구"},
    {"GRADE_ZAYIN", "자인"},
    {"GRADE_TETH", "테스"},
    {"GRADE_HE", "헤"},
    {"GRADE_WAW", "바브"},
    {"GRADE_ALEPH", "알레프"},
});

// The replay viewer has the same names, in korean.js.
constexpr auto kStatusTerms = std::to_array<Term>({
    {"beast_form", "야수화"},
    {"bleed", "출혈"},
    {"decay", "부패"},
    {"endurance", "장기전"},
    {"exposed", "취약"},
    {"first_strike", "선공"},
    {"haste", "가속"},
    {"inspired", "고무"},
    {"judgement", "심판"},
    {"last_stand", "불굴"},
    {"marksman", "명사수"},
    {"poison", "독"},
    {"rage", "분노"},
    {"regeneration", "재생"},
    {"sapped", "무기력"},
    {"slowed", "둔화"},
    {"vengeance", "복수"},
    {"weakened", "약화"},
});

std::optional<std::string> FindTerm(std::span<const Term> terms,
                                    std::string_view name) {
  const auto found = std::ranges::find(terms, name, &Term::name);
  if (found == terms.end()) return std::nullopt;
  return found->word;
}

}  // namespace

std::string FieldWord(std::string_view name) {
  return FindTerm(kFieldTerms, name).value_or(std::string(name));
}

std::string FieldWord(const google::protobuf::FieldDescriptor& field) {
  return FindTerm(kFieldTerms, absl::StrCat(field.containing_type()->name(),
                                            ".", field.name()))
      .value_or(FieldWord(field.name()));
}

const char* AmountWord(v1::Action action) {
  switch (action) {
    case v1::ACTION_DAMAGE:
      return "피해량";
    case v1::ACTION_HEAL:
      return "회복량";
    case v1::ACTION_SHIELD:
      return "보호막";
    case v1::ACTION_GIVE_ENERGY:
    case v1::ACTION_DRAIN_ENERGY:
    case v1::ACTION_STEAL_ENERGY:
      return "에너지";
    case v1::ACTION_WARD:
    case v1::ACTION_FREE_CAST:
      return "횟수";
    default:
      return "수치";
  }
}

std::string ValueWord(const google::protobuf::EnumDescriptor& type, int value) {
  if (value == 0) return "없음";
  const auto* const known = type.FindValueByNumber(value);
  if (known == nullptr) return kNoWords;
  return FindTerm(kValueTerms, known->name()).value_or(EnumWord(type, value));
}

std::string StatusName(const std::string& id) {
  return FindTerm(kStatusTerms, id).value_or(id);
}

std::string WithParticle(const std::string& noun, const char* after_consonant,
                         const char* after_vowel) {
  // Hangul's syllables come in runs, of which the first has no final consonant.
  constexpr char32_t kSyllablesInRun = 28;
  bool ends_in_consonant = false;
  for (std::string_view rest = noun; !rest.empty();) {
    const text::Utf8Character character = text::FirstCharacter(rest);
    if (character.code >= U'가' && character.code <= U'힣')
      ends_in_consonant = (character.code - U'가') % kSyllablesInRun != 0;
    rest.remove_prefix(character.bytes);
  }
  return noun + (ends_in_consonant ? after_consonant : after_vowel);
}

}  // namespace lanesim::describe::in_korean
