#include "service/cli/print/battle_report.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "service/cli/print/battle_flips.h"
#include "service/cli/print/text_table.h"
#include "service/cli/print/timeline.h"
#include "sim/base/text/format.h"
#include "sim/decks/notation_writer.h"
#include "sim/describe/event_sentences.h"
#include "sim/engine/inputs.h"
#include "sim/engine/result.h"
#include "sim/replay/result_enums.h"

namespace lanesim::cli {
namespace {

struct OutcomeName {
  engine::Outcome outcome;
  const char* words;
};
constexpr std::array<OutcomeName, 3> kOutcomeNames = {
    {{engine::Outcome::kAWins, "A wins"},
     {engine::Outcome::kBWins, "B wins"},
     {engine::Outcome::kDraw, "Draw"}}};

std::string ResultLine(const engine::BattleResult& result) {
  return absl::StrCat("after ", text::FormatDuration(result.duration_ms, 3),
                      ", ", describe::EndText(replay::EndOf(result)), ".\n");
}

std::string OddsText(const batch::Odds& odds, uint64_t seed) {
  // There are enough decimals for the share of a single battle to show.
  const int decimals =
      std::max(1, static_cast<int>(std::ceil(std::log10(odds.battles()))) - 2);
  const auto percent = [decimals](double share) {
    return absl::StrFormat("%.*f%%", decimals, 100 * share);
  };
  std::vector<TextTable::Row> rows;
  for (const OutcomeName& each : kOutcomeNames) {
    const batch::ShareEstimate estimate = odds.Share(each.outcome);
    rows.push_back({each.words, text::FormatInteger(odds.Count(each.outcome)),
                    percent(estimate.share),
                    percent(estimate.low) + " to " + percent(estimate.high)});
    if (const auto typical = odds.Typical(each.outcome)) {
      rows.back().push_back(
          absl::StrCat("--seed ", typical->seed, " (",
                       text::FormatDuration(typical->duration_ms, 3), ")"));
    }
  }
  return absl::StrCat(text::FormatCount(odds.battles(), "battle"),
                      ", from seed ", seed, ":\n\n",
                      TextTable({{"Outcome", TextTable::Align::kLeft},
                                 {"Battles"},
                                 {"Share"},
                                 {"95% interval"},
                                 {"Typical battle", TextTable::Align::kLeft}},
                                /*indent=*/2)
                          .Format(rows));
}

}  // namespace

std::string BattleReport::Text() const {
  std::string text = absl::StrCat(
      "Catalog ", catalog_version, ", rules version ", engine::kRulesVersion,
      "\nA: ", decks::DeckLine(request.decks(0)),
      "\nB: ", decks::DeckLine(request.decks(1)), "\n");
  const bool single = request.matchups(0).count() == 0;
  if (single) {
    absl::StrAppend(&text, "Seed ", seed(), ", so ",
                    seed() % 2 == 0 ? "A" : "B", " leads\n\n",
                    replay.has_value()
                        ? TimelineText(*replay)
                        : "Result: " + ResultLine(leaders.results[seed() % 2]));
  }
  if (odds.has_value()) {
    absl::StrAppend(&text, "\n", OddsText(*odds, seed()));
  } else if (leaders.certain) {
    absl::StrAppend(
        &text, "\nNo chance is involved: the seed only chooses who leads.\n",
        "  A leads (even seeds): ", ResultLine(leaders.results[engine::kSideA]),
        "  B leads (odd seeds):  ",
        ResultLine(leaders.results[engine::kSideB]));
  } else {
    text += "\nChance is involved: --count 10000 gives the odds.\n";
  }
  return text + FlipsText(flips);
}

}  // namespace lanesim::cli
