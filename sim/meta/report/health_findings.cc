// Words the findings about how battles go, whoever wins them.

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "sim/base/text/format.h"
#include "sim/meta/report/entry_stats.h"
#include "sim/meta/report/finding_list.h"
#include "sim/meta/stats/estimate.h"

namespace lanesim::meta {
namespace {

// Time-outs are a finding from this share of battles on.
constexpr double kManyTimeOuts = 0.01;
// An ability seldom fires if it does so in less than this share of battles.
constexpr double kSeldom = 0.1;

void AddTimeOuts(FindingList& list) {
  const v1::Estimate& rate = list.report().health().time_out_rate();
  if (rate.thin() || rate.value() < kManyTimeOuts) return;
  list.Add("time_outs",
           Words{"$0 of battles reach the time limit.",
                 "시간 초과로 끝나는 전투의 비율은 $0입니다."}
               .With(PercentWords(rate)),
           list.finder().ForTimeOut());
}

void AddSeldomFiring(FindingList& list) {
  const v1::Health& health = list.report().health();
  std::vector<const v1::AbilityFiring*> seldom;
  for (const v1::AbilityFiring& ability : health.abilities()) {
    if (!ability.thin() && ability.share() < kSeldom)
      seldom.push_back(&ability);
  }
  if (seldom.empty()) return;
  // Units' abilities with long timers come first, since those have an obvious
  // number to change.
  std::ranges::stable_sort(seldom, std::greater(),
                           [](const v1::AbilityFiring* ability) {
                             return std::pair(ability->entry().kind() == "unit",
                                              ability->every_ms());
                           });
  std::vector<Words> items;
  items.reserve(seldom.size());
  std::vector<v1::EntryName> names;
  for (const v1::AbilityFiring* ability : seldom) {
    items.push_back(Untranslated("$0 ($1, $2)")
                        .With(NameWords(names.emplace_back(ability->entry())),
                              Words{ability->ability(), ability->label_ko()},
                              Untranslated(FormatPercent(ability->share()))));
  }
  list.Add(
      "seldom_fires",
      Words{"The median battle lasts $0. Abilities that fire in under a tenth "
            "of their holders' battles: $1.",
            "전투 시간의 중앙값은 $0입니다. 보유 덱의 전투 중 10% 미만에서만 "
            "발동하는 능력: $1."}
          .With(Words{text::FormatDuration(health.median_duration_ms(), 2),
                      absl::StrFormat("%.2f초",
                                      health.median_duration_ms() / 1000)},
                ListWords(items)),
      list.finder().ForUnfiredAbility(*seldom.front()), names);
}

void AddLeaderAdvantage(FindingList& list) {
  const v1::Estimate& score = list.report().health().leader_score();
  if (PValue(score, 0.5, kMinEffect) > kFalseDiscoveryRate) return;
  list.Add("leader",
           Words{"Leading matters: the side that leads scores $0.",
                 "선공 여부가 승패에 영향을 줍니다. 선공 측 승률은 $0입니다."}
               .With(PercentWords(score)),
           list.finder().ForLeaderAdvantage(score.value() - 0.5));
}

}  // namespace

void AddHealthFindings(FindingList& list) {
  AddTimeOuts(list);
  AddSeldomFiring(list);
  AddLeaderAdvantage(list);
}

}  // namespace lanesim::meta
