#include "service/cli/print/battle_report.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "service/cli/print/battle_flips.h"
#include "service/cli/print/odds_text.h"
#include "service/cli/print/timeline.h"
#include "sim/base/text/format.h"
#include "sim/decks/notation_writer.h"
#include "sim/describe/event_sentences.h"
#include "sim/engine/inputs.h"
#include "sim/engine/result.h"
#include "sim/replay/result_enums.h"

namespace lanesim::cli {
namespace {

std::string ResultLine(const engine::BattleResult& result) {
  return absl::StrCat("after ", text::FormatDuration(result.duration_ms, 3),
                      ", ", describe::EndText(replay::EndOf(result)), ".\n");
}

}  // namespace

std::string BattleReport::Text() const {
  std::string text = absl::StrCat(
      "Catalog ", catalog_version, ", rules version ", engine::kRulesVersion,
      "\nA: ", decks::DeckLine(request.decks(0)),
      "\nB: ", decks::DeckLine(request.decks(1)), "\n");
  if (single) {
    absl::StrAppend(&text, "Seed ", seed(), ", so ",
                    seed() % 2 == 0 ? "A" : "B", " leads\n\n",
                    replay.has_value()
                        ? TimelineText(*replay)
                        : "Result: " + ResultLine(leaders.results[seed() % 2]));
  }
  if (leaders.certain) {
    absl::StrAppend(
        &text, "\nNo chance is involved: the seed only chooses who leads.\n",
        "  A leads (even seeds): ", ResultLine(leaders.results[engine::kSideA]),
        "  B leads (odd seeds):  ",
        ResultLine(leaders.results[engine::kSideB]));
  } else if (single) {
    text += "\nChance is involved: --odds gives the odds in full.\n";
  }
  if (range.has_value())
    absl::StrAppend(&text, "\n", SeedRangeText(*range, seed()));
  if (overall_odds.has_value()) {
    absl::StrAppend(&text, "\n", OutcomesText(*overall_odds));
    if (!single) {
      absl::StrAppend(
          &text, "\n",
          OddsDetailsText(*overall_odds, request.decks(0), request.decks(1)));
    }
  }
  return text + FlipsText(flips);
}

}  // namespace lanesim::cli
