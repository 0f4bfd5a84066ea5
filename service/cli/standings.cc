#include "service/cli/standings.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle.pb.h"
#include "service/cli/labels.h"
#include "service/cli/table.h"
#include "sim/batch/sink.h"

namespace lanesim::cli {
namespace {

constexpr int kShownAtEachEnd = 5;
constexpr int kUnitsWidth = 42;

double Score(const batch::Totals& totals) {
  return static_cast<double>(2 * totals.wins_a + totals.draws) /
         static_cast<double>(2 * totals.battles());
}

// As many of the deck's units as fit the column, from the front.
std::string UnitsCell(const v1::Deck& deck) {
  const std::vector<std::string> labels = PlacementLabels(deck);
  std::string cell;
  for (auto next = labels.begin(); next != labels.end(); ++next) {
    if (cell.empty()) {
      cell = *next;
    } else if (DisplayWidth(cell) + DisplayWidth(*next) < kUnitsWidth) {
      absl::StrAppend(&cell, ", ", *next);
    } else {
      return absl::StrCat(cell, " and ", labels.end() - next, " more");
    }
  }
  return cell;
}

}  // namespace

void Standings::OnMatchup(const batch::Totals& totals) {
  by_deck_[deck_a_] += totals;
  if (++deck_b_ < by_deck_.size()) return;
  deck_b_ = 0;
  if (++deck_a_ == by_deck_.size()) deck_a_ = 0;
}

batch::Totals Standings::total() const {
  batch::Totals sum;
  for (const batch::Totals& totals : by_deck_) sum += totals;
  return sum;
}

std::string Standings::Format(const v1::BatchSimulateRequest& decks) const {
  std::vector<int> ranking(by_deck_.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater(),
                           [this](int deck) { return Score(by_deck_[deck]); });

  std::vector<Table::Row> rows;
  for (int rank = 0; rank < std::ssize(ranking); ++rank) {
    if (rank >= kShownAtEachEnd &&
        rank < std::ssize(ranking) - kShownAtEachEnd) {
      if (rank == kShownAtEachEnd) rows.push_back({"..."});
      continue;
    }
    const int deck = ranking[rank];
    const batch::Totals& totals = by_deck_[deck];
    rows.push_back({Grouped(rank + 1), DeckLabel(decks, deck),
                    absl::StrFormat("%.1f%%", 100 * Score(totals)),
                    Grouped(totals.wins_a), Grouped(totals.draws),
                    Grouped(totals.wins_b), UnitsCell(decks.decks(deck))});
  }
  return Table({{"Rank"},
                {"Deck", Table::Align::kLeft},
                {"Score"},
                {"Won"},
                {"Drawn"},
                {"Lost"},
                {"Units", Table::Align::kLeft}},
               /*indent=*/2)
      .Format(rows);
}

}  // namespace lanesim::cli
