#include "sim/meta/ladder.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/decks/deck_file.h"
#include "sim/decks/ignored_columns.h"

namespace lanesim::meta {
namespace {

// Gives the weight 1 to each deck that has none. Returns the number of decks
// whose weight is then still 0.
int FillInWeights(decks::DeckFile& file) {
  for (int index = 0; v1::Deck & deck : file.decks) {
    if (!file.has_weight[index++]) deck.set_weight(1);
  }
  const int zeros =
      static_cast<int>(std::ranges::count(file.decks, 0, &v1::Deck::weight));
  if (zeros < file.decks.size()) return zeros;
  // A program that prints default values writes 0 for every missing weight.
  for (v1::Deck& deck : file.decks) deck.set_weight(1);
  return 0;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ReadLadder(
    std::string_view bytes, const std::string& name,
    const catalog::Catalog& catalog, v1::Ladder& ladder) {
  v1::LadderSummary& summary = *ladder.mutable_summary();
  const auto skip = [&summary](const decks::DeckFault& fault) {
    NoteSkipped(fault.message, summary);
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(decks::DeckFile file,
                   decks::ReadDecks(bytes, name, catalog,
                                    {.max_decks = kMaxLadderDecks}, skip));
  summary.set_excluded(summary.excluded() + FillInWeights(file));
  decks::MergeColumns(file.ignored_columns, *summary.mutable_ignored_columns());
  for (v1::Deck& deck : file.decks) *ladder.add_decks() = std::move(deck);
  summary.set_decks(ladder.decks_size());
  if (summary.decks() + summary.skipped() > kMaxLadderDecks) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the ladder has more than ",
                     text::FormatCount(kMaxLadderDecks, "deck")));
  }
  return std::move(file.warnings);
}

}  // namespace lanesim::meta
