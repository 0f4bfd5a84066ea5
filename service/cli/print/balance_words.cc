#include "service/cli/print/balance_words.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "sim/meta/stats/format.h"

namespace lanesim::cli {
namespace {

struct FigureTerm {
  std::string_view id;
  const char* english;
  const char* korean;
};

constexpr auto kMetricTerms = std::to_array<FigureTerm>({
    {"archetype_score", "score", "승률"},
    {"boss_win_rate", "win rate against bosses", "보스전 승률"},
    {"draw_rate", "draw rate", "무승부 비율"},
    {"firing_rate", "firing rate", "발동률"},
    {"leader_score", "leader's score", "선공 승률"},
    {"median_time", "median battle time", "전투 시간 중앙값"},
    {"pve_win_rate", "PvE win rate", "PvE 승률"},
    {"score", "score", "승률"},
    {"tier_win_rate", "win rate", "상대 승률"},
    {"time_out_rate", "time-out rate", "시간 초과 비율"},
    {"top_deck_share", "share of the best decks", "상위 덱 점유율"},
    {"value_over_par", "value over par", "기준 대비 가치"},
    {"win_time", "time to win", "승리까지의 시간"},
});

constexpr auto kTierTerms = std::to_array<FigureTerm>({
    {"bronze", "bronze monsters", "브론즈 몬스터"},
    {"silver", "silver monsters", "실버 몬스터"},
    {"gold", "gold monsters", "골드 몬스터"},
    {"diamond", "diamond monsters", "다이아몬드 몬스터"},
    {"legendary", "legendary monsters", "전설 몬스터"},
});

std::string FigureTermFor(std::span<const FigureTerm> terms,
                          const std::string& id, bool korean) {
  const auto term = std::ranges::find(terms, id, &FigureTerm::id);
  if (term == terms.end()) return id;
  return korean ? term->korean : term->english;
}

std::string DaysWords(int first, int last, bool korean) {
  if (first == 0 && last == 0) return "";
  if (first == last)
    return korean ? absl::StrCat(first, "일차 ")
                  : absl::StrCat(" on day ", first);
  if (last == 0)
    return korean ? absl::StrCat(first, "일차 이후 ")
                  : absl::StrCat(" from day ", first);
  return korean ? absl::StrCat(std::max(first, 1), "-", last, "일차 ")
                : absl::StrCat(" on days ", std::max(first, 1), "-", last);
}

}  // namespace

bool IsScaling(const v1::BalanceEdit& edit) {
  return !edit.settings().empty() && absl::StrContains(edit.settings(0), "*=");
}

std::string SubjectWords(const v1::EntryName& name, bool korean) {
  if (name.kind() == "tier")
    return FigureTermFor(kTierTerms, name.id(), korean);
  const std::string& own = korean ? name.name_ko() : name.name();
  const std::string& shown = own.empty() ? name.id() : own;
  if (name.kind() == "status") return shown + (korean ? " 상태" : " status");
  if (name.kind() != "archetype") return shown;
  return shown + (korean ? " 덱" : " decks");
}

std::string FigureWords(const v1::FigureName& figure, bool korean) {
  const std::string metric =
      FigureTermFor(kMetricTerms, figure.metric(), korean);
  const std::string days =
      DaysWords(figure.first_day(), figure.last_day(), korean);
  std::string subject = SubjectWords(figure.of(), korean);
  if (!figure.ability().empty())
    absl::StrAppend(&subject, " (", figure.ability(), ")");
  if (korean)
    return absl::StrCat(days, subject, subject.empty() ? "" : " ", metric);
  if (!subject.empty())
    subject.insert(0, figure.of().kind() == "tier" ? " against " : " of ");
  return absl::StrCat("the ", metric, subject, days);
}

std::string FigureValue(const std::string& metric, double value, bool korean) {
  if (metric.ends_with("_time"))
    return absl::StrFormat("%.1f%s", value / 1000, korean ? "초" : " s");
  const char* const points = korean ? "%p" : " points";
  if (metric == "value_over_par") return meta::FormatPoints(value) + points;
  if (metric == "par_distance")
    return absl::StrFormat("%.1f%s", 100 * value, points);
  return meta::FormatPercent(value);
}

}  // namespace lanesim::cli
