#include "service/cli/print/odds_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "service/cli/print/text_table.h"
#include "sim/base/text/format.h"
#include "sim/decks/notation_writer.h"
#include "sim/engine/result.h"
#include "sim/odds/outcome_tally.h"
#include "sim/replay/result_enums.h"

namespace lanesim::cli {
namespace {

constexpr int kExactDecimals = 4;

const char* OutcomeWords(engine::Outcome outcome) {
  constexpr std::array kWords = {"A wins", "B wins", "Draw"};
  return kWords[static_cast<int>(outcome)];
}

// Returns enough decimals for a single battle to show in a percentage.
int DecimalsForSample(int64_t battles) {
  return std::max(1, static_cast<int>(std::ceil(std::log10(battles))) - 2);
}

std::string PercentText(double share, int decimals) {
  return absl::StrFormat("%.*f%%", decimals, 100 * share);
}

// Works as PercentText does, but never rounds what is merely likely to 100%, or
// what is merely unlikely to 0%.
std::string ProbabilityText(double share, int decimals) {
  const double step = std::pow(10, -decimals - 2);
  if (share > 0 && share < step) return "<" + PercentText(step, decimals);
  if (share < 1 && share > 1 - step)
    return ">" + PercentText(1 - step, decimals);
  return PercentText(share, decimals);
}

std::string IntervalText(double low, double high, int decimals) {
  return PercentText(low, decimals) + " to " + PercentText(high, decimals);
}

std::string TypicalText(uint64_t seed, int32_t duration_ms) {
  return absl::StrCat("--seed ", seed, " (",
                      text::FormatDuration(duration_ms, 3), ")");
}

std::string MeanHpText(const v1::Expectation& hp) {
  return text::FormatInteger(std::llround(hp.mean()));
}

void AddSurvivalRows(const std::string& side, const v1::Deck& deck,
                     const v1::SideOdds& odds,
                     std::vector<TextTable::Row>& rows) {
  int number = 0;
  for (const auto& [lane, placements] : {std::pair("front", &deck.front()),
                                         {"mid", &deck.mid()},
                                         {"back", &deck.back()}}) {
    for (const v1::Placement& placement : *placements) {
      const v1::UnitOdds& unit = odds.units(number++);
      rows.push_back({side, lane, ProbabilityText(unit.survival().mean(), 1),
                      MeanHpText(unit.hp()), decks::PlacementText(placement)});
    }
  }
}

std::string SurvivalTable(const v1::OddsResponse& odds, const v1::Deck& a,
                          const v1::Deck& b) {
  std::vector<TextTable::Row> rows;
  AddSurvivalRows("A", a, odds.side_a(), rows);
  AddSurvivalRows("B", b, odds.side_b(), rows);
  return TextTable({{"Side", TextTable::Align::kLeft},
                    {"Lane", TextTable::Align::kLeft},
                    {"Survives"},
                    {"Mean HP left"},
                    {"Unit", TextTable::Align::kLeft}},
                   /*indent=*/2)
      .Format(rows);
}

TextTable::Row ExtremeRow(const char* name, const v1::SeededBattle& battle) {
  const v1::BattleResult& result = battle.result();
  return {name,
          OutcomeWords(replay::FromProto(result.outcome())),
          text::FormatDuration(result.duration_ms(), 3),
          text::FormatInteger(result.side_a().hp()),
          text::FormatInteger(result.side_b().hp()),
          absl::StrCat("--seed ", battle.seed())};
}

std::string ExtremesTable(const v1::OddsResponse& odds) {
  return TextTable({{"Extreme", TextTable::Align::kLeft},
                    {"Outcome", TextTable::Align::kLeft},
                    {"Duration"},
                    {"A's HP"},
                    {"B's HP"},
                    {"Battle", TextTable::Align::kLeft}},
                   /*indent=*/2)
      .Format({ExtremeRow("Shortest", odds.shortest()),
               ExtremeRow("Longest", odds.longest()),
               ExtremeRow("Best for A", odds.best_for_a()),
               ExtremeRow("Best for B", odds.best_for_b())});
}

}  // namespace

std::string OutcomesText(const v1::OddsResponse& odds) {
  const int decimals =
      odds.exact() ? kExactDecimals : DecimalsForSample(odds.battles());
  std::vector<TextTable::Row> rows;
  for (const v1::OutcomeOdds& each : odds.outcomes()) {
    TextTable::Row& row = rows.emplace_back();
    row = {OutcomeWords(replay::FromProto(each.outcome())),
           ProbabilityText(each.probability(), decimals)};
    if (!odds.exact())
      row.push_back(IntervalText(each.low(), each.high(), decimals));
    if (each.has_typical()) {
      row.push_back(TypicalText(each.typical().seed(),
                                each.typical().result().duration_ms()));
    } else if (each.probability() > 0) {
      row.emplace_back("too rare to find a seed");
    }
  }
  std::vector<TextTable::Column> columns = {
      {"Outcome", TextTable::Align::kLeft}, {"Probability"}};
  if (!odds.exact()) columns.push_back({"95% interval"});
  columns.push_back({"Typical battle", TextTable::Align::kLeft});
  const std::string battles = text::FormatInteger(odds.battles());
  return absl::StrCat(
      odds.exact() ? "Exact odds, from all " + battles + " possible battles"
                   : "Estimated odds, from a sample of " + battles + " battles",
      ":\n\n", TextTable(columns, /*indent=*/2).Format(rows));
}

std::string OddsDetailsText(const v1::OddsResponse& odds, const v1::Deck& a,
                            const v1::Deck& b) {
  return absl::StrCat("On average a battle lasts ",
                      text::FormatDuration(odds.duration_ms().mean(), 3),
                      ", and leaves A with ", MeanHpText(odds.side_a().hp()),
                      " HP and B with ", MeanHpText(odds.side_b().hp()),
                      ".\n\n", SurvivalTable(odds, a, b), "\n",
                      ExtremesTable(odds));
}

std::string SeedRangeText(const odds::SeedRange& range, uint64_t first_seed) {
  const int decimals = DecimalsForSample(range.battles());
  std::vector<TextTable::Row> rows;
  for (const engine::Outcome outcome : odds::kOutcomes) {
    const odds::ShareEstimate estimate = range.Share(outcome);
    rows.push_back({OutcomeWords(outcome),
                    text::FormatInteger(range.Count(outcome)),
                    PercentText(estimate.share, decimals),
                    IntervalText(estimate.low, estimate.high, decimals)});
    if (const auto typical = range.Typical(outcome)) {
      rows.back().push_back(
          TypicalText(typical->seed, typical->result.duration_ms));
    }
  }
  return absl::StrCat(text::FormatCount(range.battles(), "battle"),
                      ", from seed ", first_seed, ":\n\n",
                      TextTable({{"Outcome", TextTable::Align::kLeft},
                                 {"Battles"},
                                 {"Share"},
                                 {"95% interval"},
                                 {"Typical battle", TextTable::Align::kLeft}},
                                /*indent=*/2)
                          .Format(rows));
}

}  // namespace lanesim::cli
