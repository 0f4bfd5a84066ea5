#include "sim/meta/ladder.h"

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

namespace lanesim::meta {
namespace {

constexpr int kMaxListedSkips = 1000;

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
  for (v1::Deck& deck : file.decks) *ladder.add_decks() = std::move(deck);
  summary.set_decks(ladder.decks_size());
  if (summary.decks() + summary.skipped() > kMaxLadderDecks) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the ladder has more than ",
                     text::FormatCount(kMaxLadderDecks, "deck")));
  }
  return std::move(file.warnings);
}

void NoteSkipped(std::string cause, v1::LadderSummary& summary) {
  summary.set_skipped(summary.skipped() + 1);
  if (summary.skipped_lines_size() < kMaxListedSkips)
    summary.add_skipped_lines(std::move(cause));
}

}  // namespace lanesim::meta
