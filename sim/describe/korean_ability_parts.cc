#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/describe/korean_ability.h"
#include "sim/describe/korean_terms.h"
#include "sim/describe/phrases.h"

namespace lanesim::describe::in_korean {
namespace {

// Words where a unit must be to match, as in "전방 또는 중앙 레인".
std::string FilterPlace(const v1::Filter& filter) {
  std::vector<std::string> lanes;
  for (const int lane : filter.lanes())
    lanes.push_back(ValueWord(static_cast<v1::Lane>(lane)));
  if (lanes.empty()) return filter.in_order_lane() ? "명령한 레인" : "";
  return absl::StrCat(absl::StrJoin(lanes, " 또는 "), " 레인",
                      filter.in_order_lane() ? " 중 명령한 레인" : "");
}

// Words what else a unit must be. Each phrase can precede "인".
std::vector<std::string> FilterTraits(const v1::Filter& filter) {
  std::vector<std::string> traits;
  if (filter.grade() != v1::GRADE_UNSPECIFIED)
    traits.push_back(ValueWord(filter.grade()) + " 등급");
  if (!filter.tag().empty())
    traits.push_back("태그가 " + text::Escape(filter.tag()));
  if (!filter.status().empty()) traits.push_back(StatusNoun(filter.status()));
  if (filter.has_hp_at_most_pct())
    traits.push_back(
        absl::StrCat("체력이 ", filter.hp_at_most_pct(), "% 이하"));
  if (filter.has_interval_at_most_ms()) {
    traits.push_back("공격 간격이 " +
                     text::FormatKoreanDuration(filter.interval_at_most_ms()) +
                     " 이하");
  }
  return traits;
}

// Words the one unit of a side that `rank` picks. A filter goes first, since it
// applies first.
std::string OneAmong(const char* rank, const std::string& side,
                     const v1::Filter& filter) {
  const std::string candidates = Filter(side, filter);
  return candidates == side ? absl::StrCat(rank, " ", side)
                            : absl::StrCat(candidates, " 중 ", rank, " 기물");
}

const char* OtherNoun(v1::Trigger on) {
  switch (on) {
    case v1::TRIGGER_ATTACK:
      return "공격 대상";
    case v1::TRIGGER_HIT:
      return "공격자";
    case v1::TRIGGER_DEATH:
      return "처치자";
    case v1::TRIGGER_KILL:
    case v1::TRIGGER_ENEMY_DEATH:
    case v1::TRIGGER_ENEMY_CAST:
      return "그 적";
    case v1::TRIGGER_ALLY_DEATH:
    case v1::TRIGGER_ALLY_SKILL:
    case v1::TRIGGER_ALLY_CAST:
      return "그 아군";
    default:
      return "그 기물";
  }
}

}  // namespace

std::string Owner(const AbilityContext& context) {
  if (context.IsHeldByBanner()) return "진영";
  return context.holder == v1::ENTRY_KIND_UNIT ? "자신" : "착용자";
}

std::string StatusNoun(const std::string& id) {
  return StatusName(id) + " 상태";
}

std::string Filter(const std::string& noun, const v1::Filter& filter) {
  const std::vector<std::string> traits = FilterTraits(filter);
  std::string words = FilterPlace(filter);
  if (!words.empty()) words += traits.empty() ? "에 있는 " : "에 있고 ";
  if (!traits.empty())
    absl::StrAppend(&words, absl::StrJoin(traits, "이고 "), "인 ");
  return words + noun;
}

std::string Selector(const v1::Selector& selector,
                     const AbilityContext& context) {
  const v1::Filter& filter = selector.filter();
  switch (selector.who()) {
    case v1::WHO_SELF:
      return Filter(context.IsHeldByBanner() ? "진영(기물이 아니므로 대상 없음)"
                                             : Owner(context),
                    filter);
    case v1::WHO_OTHER:
      return Filter(OtherNoun(context.on), filter);
    case v1::WHO_ALLIES:
      return Filter("모든 아군", filter);
    case v1::WHO_ENEMIES:
      return Filter("모든 적", filter);
    case v1::WHO_FIRST_ENEMY:
      return OneAmong("맨 앞의", "적", filter);
    case v1::WHO_WEAKEST_ALLY:
      return OneAmong("잃은 체력이 가장 많은", "아군", filter);
    case v1::WHO_RANDOM_ALLY:
      return OneAmong("무작위", "아군", filter);
    case v1::WHO_RANDOM_ENEMY:
      return OneAmong("무작위", "적", filter);
    case v1::WHO_NEIGHBORS:
      return Filter("같은 레인의 인접한 아군", filter);
    case v1::WHO_LANE_AHEAD:
      return Filter("바로 앞 레인의 모든 아군", filter);
    case v1::WHO_LANE_BEHIND:
      return Filter("바로 뒤 레인의 모든 아군", filter);
    case v1::WHO_LOWEST_HP_ENEMY:
      return OneAmong("체력이 가장 낮은", "적", filter);
    case v1::WHO_HIGHEST_ATTACK_ENEMY:
      return OneAmong("공격력이 가장 높은", "적", filter);
    default:
      return kNoWords;
  }
}

std::string Condition(const v1::Condition& condition,
                      const AbilityContext& context) {
  const std::string at_least = text::FormatInteger(condition.at_least());
  switch (condition.kind_case()) {
    case v1::Condition::kCount:
      return absl::StrCat("덱에서 ", Filter("기물", condition.count()), "이 ",
                          at_least, "기 이상");
    case v1::Condition::kTotalHp:
      return absl::StrCat("덱에서 ", Filter("기물", condition.total_hp()),
                          "의 최대 체력 합계가 ", at_least, " 이상");
    case v1::Condition::kDistinctGrades:
      return absl::StrCat("덱에 있는 기물의 등급이 ",
                          text::FormatInteger(condition.distinct_grades()),
                          "가지 이상");
    case v1::Condition::kOwnLane:
      return absl::StrCat(WithParticle(Owner(context), "이", "가"),
                          " 배치된 곳이 ", ValueWord(condition.own_lane()),
                          " 레인");
    case v1::Condition::KIND_NOT_SET:
      break;
  }
  return kNoWords;
}

}  // namespace lanesim::describe::in_korean
