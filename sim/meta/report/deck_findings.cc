// Words the findings about whole decks: the best archetype, and the decks that
// beat all others.

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "sim/base/text/format.h"
#include "sim/meta/report/finding_list.h"
#include "sim/meta/report/sections.h"

namespace lanesim::meta {
namespace {

Words CauseWords(const v1::Ruling& ruling) {
  if (!ruling.style_value().has_low()) return {};
  Words sentence = {
      " At equal wealth its style is worth $0, which does not "
      "show whether style or wealth is the cause.",
      " 같은 자원에서 이 유형의 가치는 $0이며, 원인이 유형인지 "
      "자원인지는 불확실합니다."};
  if (ruling.cause() == "style") {
    sentence = {" It is the style: at equal wealth, that is worth $0.",
                " 같은 자원에서도 이 유형의 가치는 $0입니다."};
  } else if (ruling.cause() == "wealth") {
    sentence = {
        " That is its owners' wealth: at equal wealth, its style is "
        "worth only $0.",
        " 이는 보유 자원의 차이 때문입니다. 같은 자원에서 이 유형의 "
        "가치는 $0에 그칩니다."};
  }
  return sentence.With(PointsWords(ruling.style_value()));
}

Words CounterWords(const v1::CounterStats& best) {
  const v1::Estimate& gain = best.gain_over_replacement();
  if (gain.thin() || gain.low() <= 0) {
    return {" None of the design's counters is shown to work against it.",
            " 효과가 확인된 카운터는 없습니다."};
  }
  return Words{" The best of the design's counters is $0, at $1.",
               " 기획의 카운터 중 최선: $0, $1."}
      .With(NameWords(best.entry()), PointsWords(gain));
}

void AddRuling(FindingList& list) {
  const v1::Ruling& ruling = list.report().ruling();
  if (ruling.archetype().empty()) return;
  const Words sentence =
      ruling.rules()
          ? Words{"The $0 archetype rules: it scores $1 against the others.",
                  "$0 덱이 메타를 지배합니다. 다른 유형 상대 승률은 $1입니다."}
          : Words{
                "No archetype rules. The best, $0, scores $1 against the "
                "others.",
                "메타를 지배하는 유형은 없습니다. 가장 좋은 $0 덱의 다른 유형 "
                "상대 승률은 $1입니다."};
  const ArchetypeName& name =
      *std::ranges::find(kArchetypes, ruling.archetype(), &ArchetypeName::id);
  Words words = sentence.With(Words{name.id, name.korean},
                              PercentWords(BestArchetypeScore(list.report())));
  if (!ruling.cause().empty()) words += CauseWords(ruling);
  if (ruling.rules() && !ruling.counters().empty())
    words += CounterWords(ruling.counters(0));
  list.Add(ruling.rules() ? "ruling" : "no_ruler", words,
           list.finder().ForArchetype(ruling.archetype()));
}

Words DaysOfBand(const v1::BandReport& band) {
  if (band.first_day() == 0) return {};
  return (band.first_day() == band.last_day()
              ? Words{" on day $0", "$0일 차에서 "}
              : Words{" on days $0 to $1", "$0~$1일 차에서 "})
      .With(CountWords(band.first_day()), CountWords(band.last_day()));
}

// Names the unbeaten deck of the largest band that has one.
void AddUnbeaten(FindingList& list) {
  std::vector<std::pair<const v1::BandReport*, int>> unbeaten;
  for (const v1::BandReport& band : list.report().bands()) {
    const auto found =
        std::ranges::find(band.top_decks(), true, &v1::TopDeck::unbeaten);
    if (found != band.top_decks().end())
      unbeaten.emplace_back(&band, found->deck());
  }
  if (unbeaten.empty()) return;
  const auto [band, deck] = std::ranges::max(
      unbeaten, {}, [](const auto& each) { return each.first->decks(); });
  Words words =
      Words{"One deck beats every other player's among the $2 decks$1: $0.",
            "$1덱 $2개 중 다른 플레이어의 덱을 모두 이기는 덱이 있습니다: $0."}
          .With(Untranslated(list.report().decks(deck).name()),
                DaysOfBand(*band), CountWords(band->decks()));
  if (unbeaten.size() > 1) {
    words += Words{" Other bands of days with such a deck: $0.",
                   " 이런 덱이 있는 구간이 $0개 더 있습니다."}
                 .With(CountWords(std::ssize(unbeaten) - 1));
  }
  list.Add("unbeaten", words, list.finder().ForUnbeaten(deck));
}

}  // namespace

void AddDeckFindings(FindingList& list) {
  AddRuling(list);
  AddUnbeaten(list);
}

}  // namespace lanesim::meta
