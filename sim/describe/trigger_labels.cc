#include "sim/describe/trigger_labels.h"

#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/base/text/format.h"
#include "sim/describe/ability.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe {
namespace {

// Returns a noun for the occurrence that a trigger other than a timer waits
// for.
std::string KoreanOccurrence(const v1::Ability& ability) {
  switch (ability.on()) {
    case v1::TRIGGER_START:
      return "전투 시작";
    case v1::TRIGGER_ATTACK:
      return "공격";
    case v1::TRIGGER_HIT:
      return "피격";
    case v1::TRIGGER_LOW_HP:
      return absl::StrCat("체력 ", ability.hp_pct(), "% 이하 도달");
    case v1::TRIGGER_KILL:
      return "적 처치";
    case v1::TRIGGER_DEATH:
      return "사망";
    case v1::TRIGGER_ALLY_DEATH:
      return "아군 사망";
    case v1::TRIGGER_ENEMY_DEATH:
      return "적 사망";
    case v1::TRIGGER_STATUS_APPLIED:
      return ability.status().empty() ? "상태 부여" : "특정 상태 부여";
    case v1::TRIGGER_ALLY_SKILL:
      return "아군 스킬 사용";
    case v1::TRIGGER_ENERGY:
      return absl::StrCat("에너지 ", text::FormatInteger(ability.energy_cost()),
                          " 도달");
    case v1::TRIGGER_ALLY_CAST:
      return "아군 시전";
    case v1::TRIGGER_ENEMY_CAST:
      return "적 시전";
    case v1::TRIGGER_ORDER_GIVEN:
      return "명령 하달";
    case v1::TRIGGER_ORDER_STEP:
      return "명령 단계 진행";
    case v1::TRIGGER_ORDER_DONE:
      return "명령 완료";
    default:
      return kNoWords;
  }
}

std::string KoreanTrigger(const v1::Ability& ability) {
  const bool every_time = ability.every_nth() <= 1;
  const std::string nth = absl::StrCat(" ", ability.every_nth(), "회마다");
  if (ability.on() != v1::TRIGGER_TIMER)
    return KoreanOccurrence(ability) + (every_time ? " 시" : nth);
  const std::string period = text::FormatKoreanDuration(ability.every_ms());
  return period + (every_time ? "마다" : " 주기" + nth);
}

void NumberRepeats(std::vector<TriggerLabel>& labels,
                   std::string TriggerLabel::* language) {
  std::map<std::string, std::vector<std::string*>> groups;
  for (TriggerLabel& label : labels)
    groups[label.*language].push_back(&(label.*language));
  for (const auto& [words, alike] : groups) {
    if (words.empty() || alike.size() == 1) continue;
    for (int number = 0; std::string * label : alike)
      absl::StrAppend(label, " #", ++number);
  }
}

}  // namespace

std::vector<TriggerLabel> TriggerLabels(const catalog::CatalogEntry& entry) {
  std::vector<TriggerLabel> labels;
  for (const v1::Ability* ability : entry.abilities) {
    TriggerLabel& label = labels.emplace_back();
    if (!ability->has_passive())
      label = {Trigger(*ability, entry.kind), KoreanTrigger(*ability)};
  }
  NumberRepeats(labels, &TriggerLabel::english);
  NumberRepeats(labels, &TriggerLabel::korean);
  return labels;
}

}  // namespace lanesim::describe
