#include "sim/describe/korean_entries.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/terms.h"
#include "sim/describe/korean_ability.h"
#include "sim/describe/korean_terms.h"
#include "sim/describe/modifier_words.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe::in_korean {
namespace {

using Lines = std::vector<std::string>;
using text::FormatInteger;
using text::FormatKoreanDuration;

std::string Commas(
    const google::protobuf::RepeatedPtrField<std::string>& words) {
  return absl::StrJoin(words, ", ");
}

// Returns a phrase such as "태그 tank", or "" if there is no value.
std::string Detail(const char* label, const std::string& value) {
  return value.empty() ? "" : absl::StrCat(label, " ", text::Escape(value));
}

// Returns a line such as "영웅 무기, 기획서에 있음." Empty parts are left out.
std::string Heading(Lines parts, v1::Origin origin) {
  if (origin != v1::ORIGIN_UNSPECIFIED) parts.push_back(ValueWord(origin));
  std::erase(parts, "");
  return absl::StrJoin(parts, ", ") + ".";
}

std::string OfRarity(v1::Rarity rarity, const std::string& noun) {
  return rarity == v1::RARITY_UNSPECIFIED ? noun
                                          : ValueWord(rarity) + " " + noun;
}

std::string PoolLine(const v1::EnergyPool& pool) {
  Lines gains;
  for (const auto& [gain, when] : {std::pair(pool.per_second(), "1초마다 "),
                                   {pool.per_attack(), "공격할 때 "},
                                   {pool.per_hit(), "공격받을 때 "}}) {
    if (gain != 0) gains.push_back(when + FormatInteger(gain));
  }
  const std::string gain =
      gains.empty() ? "스스로는 에너지를 얻지 못합니다."
                    : absl::StrJoin(gains, ", ") + "의 에너지를 얻습니다.";
  if (pool.max() == 0) return "최대 에너지가 생기면 " + gain;
  return absl::StrCat("최대 에너지 ", FormatInteger(pool.max()),
                      ", 시작 에너지 ", FormatInteger(pool.start()), ". ",
                      gain);
}

Lines LinesOf(const v1::Unit& unit) {
  Lines lines = {Heading({unit.grade() == v1::GRADE_UNSPECIFIED
                              ? "기물"
                              : ValueWord(unit.grade()) + " 등급 기물",
                          Detail("태그", absl::StrJoin(unit.tags(), "·")),
                          Detail("코드", unit.code()),
                          unit.playable() ? "획득 가능" : "획득 불가"},
                         unit.origin()),
                 absl::StrCat("체력 ", FormatInteger(unit.hp()), ", 공격력 ",
                              FormatInteger(unit.attack()), ". ",
                              FormatKoreanDuration(unit.interval_ms()),
                              "마다 공격합니다.")};
  if (unit.energy().ByteSizeLong() != 0)
    lines.push_back(PoolLine(unit.energy()));
  return lines;
}

Lines LinesOf(const v1::Equipment& item) {
  return {Heading({OfRarity(item.rarity(), ValueWord(item.slot()))},
                  item.origin())};
}

Lines LinesOf(const v1::Artifact& artifact) {
  Lines lines = {Heading({OfRarity(artifact.rarity(), "아티팩트"),
                          Detail("분류", artifact.category())},
                         artifact.origin())};
  if (artifact.max_copies() != 0)
    lines.push_back(absl::StrCat("한 덱에 ", artifact.max_copies(),
                                 "개까지만 적용됩니다."));
  return lines;
}

Lines LinesOf(const v1::Terrain& terrain) {
  Lines lines = {Heading({"양쪽 진영에 적용되는 지형"}, terrain.origin())};
  if (terrain.extra_time_ms() != 0)
    lines.push_back("제한 시간이 " +
                    FormatKoreanDuration(terrain.extra_time_ms()) +
                    " 늘어납니다.");
  return lines;
}

Lines LinesOf(const v1::Order& order, const v1::OrderRules& rules) {
  Lines lines = {
      Heading({"레인 명령"}, order.origin()),
      absl::StrCat("진영의 보급 ", FormatInteger(rules.supply()), " 중 ",
                   FormatInteger(order.cost()), "만큼 소모합니다.")};
  if (rules.opens_at_ms() != 0) {
    absl::StrAppend(&lines.back(), " ",
                    FormatKoreanDuration(rules.opens_at_ms()),
                    "부터 내릴 수 있습니다.");
  }
  if (rules.repeat_after_ms() != 0) {
    absl::StrAppend(&lines.back(), " 같은 레인에는 ",
                    FormatKoreanDuration(rules.repeat_after_ms()),
                    " 안에 다시 내릴 수 없습니다.");
  }
  if (order.steps() != 0) {
    lines.push_back(absl::StrCat(FormatKoreanDuration(order.every_ms()), "씩 ",
                                 FormatInteger(order.steps()),
                                 "단계로 진행됩니다."));
    if (order.upkeep() != 0) {
      absl::StrAppend(&lines.back(), " 마지막을 제외한 단계마다 보급을 ",
                      FormatInteger(order.upkeep()), "만큼 소모합니다.");
    }
  }
  if (order.has_needs()) {
    lines.push_back(absl::StrCat(
        Filter(order.needs().who() == v1::WHO_ALLIES ? "아군" : "적",
               order.needs().filter()),
        "이 없으면 ",
        order.steps() == 0 ? "거부됩니다." : "거부되거나 취소됩니다."));
  }
  return lines;
}

Lines LinesOf(const v1::Perk& perk) {
  return {Heading({absl::StrCat(perk.tier(), "티어 퍽"),
                   Detail("태그", absl::StrJoin(perk.tags(), "·"))},
                  perk.origin()),
          absl::StrCat("2레벨부터 레벨마다 수치가 ", perk.growth_pct(),
                       "%씩 늘어납니다.")};
}

Lines LinesOf(const v1::Monster& monster) {
  Lines parts = {Detail("전방", Commas(monster.front())),
                 Detail("중앙", Commas(monster.mid())),
                 Detail("후방", Commas(monster.back())),
                 Detail("아티팩트", Commas(monster.artifacts()))};
  std::erase(parts, "");
  return {ValueWord(monster.tier()) + (monster.boss() ? " 보스." : " 몬스터."),
          absl::StrCat(absl::StrJoin(parts, " / "),
                       ". 1일차의 체력과 공격력은 기본 수치의 ",
                       FormatInteger(monster.strength_pct()), "%입니다.")};
}

Lines LinesOf(const v1::Stage& stage) {
  return {absl::StrCat(stage.chapter(), "챕터의 스테이지."),
          absl::StrCat(stage.monster(), " 몬스터가 ", stage.day(),
                       "일차의 강함으로 나오며, 기준 시간은 ",
                       FormatKoreanDuration(stage.par_ms()), "입니다.")};
}

std::string QuestGoal(const v1::Quest& quest) {
  const std::string count = FormatInteger(quest.count());
  switch (quest.goal()) {
    case v1::GOAL_COLLECT:
      return absl::StrCat(ValueWord(quest.grade()), " 등급 기물 ", count,
                          "기 획득");
    case v1::GOAL_WIN_PVP:
    case v1::GOAL_WIN_PVE:
      return absl::StrCat(ValueWord(quest.goal()), " ", count, "회");
    case v1::GOAL_REACH_DAY:
      return count + "일차 도달";
    default:
      return "전설 장비 " + count + "개 착용";
  }
}

Lines LinesOf(const v1::Quest& quest) {
  Lines pay = {"골드 " + FormatInteger(quest.gold()),
               "경험치 " + FormatInteger(quest.experience())};
  if (quest.equipment() != v1::RARITY_UNSPECIFIED)
    pay.push_back(OfRarity(quest.equipment(), "장비 1개"));
  if (quest.artifact() != v1::RARITY_UNSPECIFIED)
    pay.push_back(OfRarity(quest.artifact(), "아티팩트 1개"));
  return {"퀘스트: " + QuestGoal(quest) + ".",
          "보상: " + absl::StrJoin(pay, ", ") + "."};
}

Lines LinesOf(const v1::Upgrade& upgrade) {
  const bool is_percent =
      catalog::QuantityOf(catalog::ValueName(upgrade.benefit())) ==
      catalog::Quantity::kPercent;
  return {absl::StrCat("계정 강화: 레벨마다 ", ValueWord(upgrade.benefit()),
                       " +", upgrade.amount(), is_percent ? "%" : "", ", 최대 ",
                       upgrade.max_level(), "레벨."),
          absl::StrCat("각 레벨의 가격은 그 레벨 × ",
                       FormatInteger(upgrade.price()), "골드입니다.")};
}

// Returns the predicate for a unit that carries the status.
std::string TickEffect(const v1::Tick& tick) {
  if (tick.heal() != 0)
    return "체력을 " + FormatInteger(tick.heal()) + "만큼 회복합니다.";
  const std::string flat = FormatInteger(tick.damage());
  if (tick.damage_max_hp_pct() == 0) return flat + "의 피해를 입습니다.";
  const std::string share =
      "최대 체력의 " + FormatInteger(tick.damage_max_hp_pct()) + "%";
  return absl::StrCat(
      tick.damage() == 0 ? share : absl::StrCat("(", flat, " + ", share, ")"),
      "만큼의 피해를 입습니다.");
}

}  // namespace

std::vector<std::string> Facts(const catalog::CatalogEntry& entry,
                               const v1::Catalog& catalog) {
  switch (entry.kind) {
    case v1::ENTRY_KIND_UNIT:
      return LinesOf(entry.As<v1::Unit>());
    case v1::ENTRY_KIND_EQUIPMENT:
      return LinesOf(entry.As<v1::Equipment>());
    case v1::ENTRY_KIND_ARTIFACT:
      return LinesOf(entry.As<v1::Artifact>());
    case v1::ENTRY_KIND_SYNERGY:
      return {Heading({"모든 덱에 적용되는 시너지"},
                      entry.As<v1::Synergy>().origin())};
    case v1::ENTRY_KIND_TERRAIN:
      return LinesOf(entry.As<v1::Terrain>());
    case v1::ENTRY_KIND_STATUS:
      return {"상태.", Status(entry.As<v1::Status>())};
    case v1::ENTRY_KIND_ORDER:
      return LinesOf(entry.As<v1::Order>(), catalog.order_rules());
    case v1::ENTRY_KIND_PERK:
      return LinesOf(entry.As<v1::Perk>());
    case v1::ENTRY_KIND_MONSTER:
      return LinesOf(entry.As<v1::Monster>());
    case v1::ENTRY_KIND_STAGE:
      return LinesOf(entry.As<v1::Stage>());
    case v1::ENTRY_KIND_QUEST:
      return LinesOf(entry.As<v1::Quest>());
    default:
      return LinesOf(entry.As<v1::Upgrade>());
  }
}

std::string Status(const v1::Status& status) {
  const std::string noun = StatusNoun(status.id());
  const bool stacks = status.max_stacks() > 1;
  const char* const each = stacks ? "중첩당 " : "";
  Lines lines;
  if (status.modifiers().ByteSizeLong() != 0) {
    lines.push_back(absl::StrCat(noun, "인 기물은 ", each,
                                 Modifiers(status.modifiers()),
                                 " 효과를 받습니다."));
  }
  if (status.has_tick()) {
    lines.push_back(absl::StrCat(lines.empty() ? noun + "인 기물은 " : "또한 ",
                                 FormatKoreanDuration(status.tick().every_ms()),
                                 "마다 ", each, TickEffect(status.tick())));
  }
  if (lines.empty()) lines.push_back(noun + "는 표식으로만 쓰입니다.");
  lines.push_back(absl::StrCat(
      status.duration_ms() == 0
          ? "전투가 끝날 때까지"
          : FormatKoreanDuration(status.duration_ms()) + " 동안",
      " 지속되며 ",
      stacks ? absl::StrCat("최대 ", status.max_stacks(), "회 중첩됩니다.")
             : "중첩되지 않습니다."));
  return absl::StrJoin(lines, " ");
}

}  // namespace lanesim::describe::in_korean
