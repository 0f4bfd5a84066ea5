#include "service/cli/print/battle_flips.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "service/cli/print/text_table.h"
#include "sim/base/text/format.h"
#include "sim/decks/notation_writer.h"
#include "sim/engine/result.h"

namespace lanesim::cli {
namespace {

constexpr int kShownFlipsPerCost = 2;
constexpr size_t kShownNeededEntries = 6;

std::string LetterOf(int side) { return side == engine::kSideA ? "A" : "B"; }

std::string WinRateText(const meta::WinRate& rate) {
  if (rate.battles == 0) return "unknown";
  if (!rate.exact) return absl::StrCat(rate.wins, " of ", rate.battles);
  if (rate.wins == 1) return "if " + LetterOf(rate.leader_of_win) + " leads";
  return rate.wins == 0 ? "never" : "always";
}

// Says how many of the changes flipped the battle, as in "3 of 40 tried.".
std::string TriedText(const meta::FlipSearch& search) {
  if (search.tried == 0 && !search.complete)
    return "the battle is too long to try any.\n";
  if (search.tried == 0) return "there is none to try.\n";
  return absl::StrCat(
      search.flipped == 0 ? "none" : text::FormatInteger(search.flipped),
      " of ", text::FormatInteger(search.tried), " tried",
      search.complete ? "" : " before the search reached its limit", ".\n");
}

// Says why a search that found flips has none to show.
std::string LuckText(const meta::FlipSearch& search) {
  if (search.flips.empty()) return "";
  const auto [fewest, most] = std::ranges::minmax_element(
      search.flips, {},
      [](const meta::Flip& flip) { return flip.rate.estimate.share; });
  const meta::Flip& best = search.won ? *fewest : *most;
  return absl::StrCat(
      "  That may be luck. The best on other seeds is to ", best.change.words,
      ".\n  ", LetterOf(search.side), " wins then: ", WinRateText(best.rate),
      "; with no change: ", WinRateText(search.unchanged), ".\n");
}

std::string ToWinText(const meta::FlipSearch& search) {
  const std::string side = LetterOf(search.side);
  std::vector<TextTable::Row> rows = {
      {"", "", "none", WinRateText(search.unchanged)}};
  std::string lines;
  std::array<int, meta::kChangeCosts.size()> shown = {};
  for (const meta::Flip& flip : search.flips) {
    const auto cost = static_cast<size_t>(flip.change.cost);
    if (!flip.reliable || shown[cost]++ >= kShownFlipsPerCost) continue;
    const std::string name = absl::StrCat(side, rows.size());
    rows.push_back({name, meta::kChangeCosts[cost], flip.change.words,
                    WinRateText(flip.rate)});
    absl::StrAppend(&lines, "  ", name, ": ", decks::DeckLine(flip.change.deck),
                    "\n");
  }
  const std::string heading = absl::StrCat("\nSingle changes that make ", side,
                                           " win: ", TriedText(search));
  if (lines.empty()) return heading + LuckText(search);
  return absl::StrCat(heading, "\n",
                      TextTable({{"Deck", TextTable::Align::kLeft},
                                 {"Cost", TextTable::Align::kLeft},
                                 {"Change", TextTable::Align::kLeft},
                                 {side + " wins on other seeds"}},
                                /*indent=*/2)
                          .Format(rows),
                      "\n", lines);
}

std::string NeededText(const meta::FlipSearch& search) {
  const std::string side = LetterOf(search.side);
  const std::string heading = absl::StrCat(
      "\nEntries without which ", side, " does not win: ", TriedText(search));
  // The reliable flips come first.
  const size_t reliable =
      std::ranges::count_if(search.flips, &meta::Flip::reliable);
  if (reliable == 0) return heading + LuckText(search);
  const size_t shown = std::min(reliable, kShownNeededEntries);
  std::vector<TextTable::Row> rows = {{"none", WinRateText(search.unchanged)}};
  for (size_t i = 0; i < shown; ++i) {
    rows.push_back(
        {search.flips[i].change.words, WinRateText(search.flips[i].rate)});
  }
  if (reliable > shown)
    rows.push_back({absl::StrCat("and ", reliable - shown, " more in --json")});
  return absl::StrCat(heading, "\n",
                      TextTable({{"Change", TextTable::Align::kLeft},
                                 {side + " wins on other seeds"}},
                                /*indent=*/2)
                          .Format(rows));
}

}  // namespace

std::string FlipsText(const meta::BattleFlips& flips) {
  std::string text;
  for (const meta::FlipSearch& search : flips.to_win) {
    if (search.unchanged.estimate.low > 0.5) {
      absl::StrAppend(&text, "\n", LetterOf(search.side),
                      " was unlucky: on other seeds it wins ",
                      WinRateText(search.unchanged), " with no change.\n");
    }
    text += ToWinText(search);
  }
  if (flips.needed.has_value()) text += NeededText(*flips.needed);
  return text;
}

}  // namespace lanesim::cli
