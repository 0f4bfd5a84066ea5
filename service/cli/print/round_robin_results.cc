#include "service/cli/print/round_robin_results.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle.pb.h"
#include "service/cli/print/labels.h"
#include "service/cli/print/text_table.h"
#include "sim/base/text/format.h"
#include "sim/batch/sink.h"
#include "sim/decks/notation_writer.h"

namespace lanesim::cli {
namespace {

constexpr int kShownAtEachEnd = 5;

double Score(const batch::Totals& totals) {
  return static_cast<double>(2 * totals.wins_a + totals.draws) /
         static_cast<double>(2 * totals.battles());
}

}  // namespace

void RoundRobinResults::OnMatchup(const batch::Totals& totals) {
  by_deck_[deck_a_] += totals;
  if (++deck_b_ < by_deck_.size()) return;
  deck_b_ = 0;
  if (++deck_a_ == by_deck_.size()) deck_a_ = 0;
}

batch::Totals RoundRobinResults::total() const {
  batch::Totals sum;
  for (const batch::Totals& totals : by_deck_) sum += totals;
  return sum;
}

std::string RoundRobinResults::Format(
    const v1::BatchSimulateRequest& decks) const {
  std::vector<int> ranking(by_deck_.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater(),
                           [this](int deck) { return Score(by_deck_[deck]); });

  std::vector<TextTable::Row> rows;
  for (int rank = 0; rank < std::ssize(ranking); ++rank) {
    if (rank >= kShownAtEachEnd &&
        rank < std::ssize(ranking) - kShownAtEachEnd) {
      if (rank == kShownAtEachEnd) rows.push_back({"..."});
      continue;
    }
    const int deck = ranking[rank];
    const batch::Totals& totals = by_deck_[deck];
    rows.push_back({text::FormatInteger(rank + 1), DeckLabel(decks, deck),
                    absl::StrFormat("%.1f%%", 100 * Score(totals)),
                    text::FormatInteger(totals.wins_a),
                    text::FormatInteger(totals.draws),
                    text::FormatInteger(totals.wins_b),
                    decks::DeckLine(decks.decks(deck))});
  }
  return TextTable({{"Rank"},
                    {"Deck", TextTable::kLeft},
                    {"Score"},
                    {"Won"},
                    {"Drawn"},
                    {"Lost"},
                    {"Front / mid / back", TextTable::kLeft}},
                   /*indent=*/2)
      .Format(rows);
}

}  // namespace lanesim::cli
