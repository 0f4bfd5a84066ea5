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
  for (int index = 0; v1::Deck & deck : file.decks) {
    if (!file.has_weight[index++]) deck.set_weight(1);
  }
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

void SettleWeights(v1::Ladder& ladder) {
  const auto zeros = static_cast<int>(
      std::ranges::count(ladder.decks(), 0, &v1::Deck::weight));
  if (zeros < ladder.decks_size()) {
    ladder.mutable_summary()->set_excluded(zeros);
    return;
  }
  // A program that prints default values writes 0 for every missing weight.
  for (v1::Deck& deck : *ladder.mutable_decks()) deck.set_weight(1);
}

}  // namespace lanesim::meta
