#include "sim/meta/matches/real_matches.h"

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/substitute.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/decks/notation_writer.h"
#include "sim/meta/matches/real_rates.h"
#include "sim/meta/matches/replayed_outcomes.h"

namespace lanesim::meta {
namespace {

void NoteMismatch(const MatchLog& log, const RealMatch& match,
                  v1::Outcome replayed, v1::MatchLogSummary& summary) {
  constexpr int kMaxListed = 1000;
  summary.set_mismatched(summary.mismatched() + 1);
  if (summary.mismatches_size() == kMaxListed) return;
  v1::MatchMismatch& mismatch = *summary.add_mismatches();
  mismatch.set_place(log.PlaceOf(match));
  mismatch.set_logged(match.outcome);
  mismatch.set_replayed(replayed);
  mismatch.set_seed(match.seed);
  mismatch.set_line_a(decks::DeckLine(log.decks()[match.decks[0]]));
  mismatch.set_line_b(decks::DeckLine(log.decks()[match.decks[1]]));
}

v1::Finding MismatchFinding(const v1::MatchLogSummary& summary) {
  const auto fill = [&summary](const char* words) {
    return absl::Substitute(
        words, text::FormatInteger(summary.mismatched()),
        text::FormatInteger(summary.matches() - summary.other_catalog()),
        summary.mismatches(0).place());
  };
  v1::Finding finding;
  finding.set_kind("mismatch");
  finding.set_text(
      fill("Logged outcomes do not reproduce: $0 of the $1 that were played "
           "again, first at $2. Check that the backend logs the catalog "
           "version, rules and seed that it played with."));
  finding.set_text_ko(fill(
      "기록된 결과가 재현되지 않습니다. 다시 실행한 경기 $1건 중 $0건이 "
      "기록과 다릅니다(첫 사례: $2). 백엔드가 실제로 사용한 카탈로그 버전, "
      "규칙, 시드를 기록하는지 확인하세요."));
  return finding;
}

}  // namespace

absl::Status AddRealMatches(const MatchLog& log, const BatchRunner& runner,
                            v1::MetaReport& report) {
  ASSIGN_OR_RETURN(const std::vector<v1::Outcome> replayed,
                   ReplayedOutcomes(log, runner));
  v1::MatchLogSummary& summary = *report.mutable_matches() = log.summary();
  for (size_t index = 0; index < replayed.size(); ++index) {
    const RealMatch& match = log.matches()[index];
    if (!match.other_catalog && replayed[index] != match.outcome)
      NoteMismatch(log, match, replayed[index], summary);
  }
  if (summary.mismatched() > 0)
    *report.add_findings() = MismatchFinding(summary);
  return AddRealRates(log, report);
}

}  // namespace lanesim::meta
