#include "sim/meta/matches/match_log.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/format.h"
#include "sim/base/text/quote.h"
#include "sim/decks/ignored_columns.h"
#include "sim/meta/ladder.h"

namespace lanesim::meta {

absl::Status MatchLog::Read(std::string_view bytes, const std::string& name) {
  file_names_.push_back(text::Escape(name));
  ASSIGN_OR_RETURN(
      const decks::ColumnList columns,
      decks::ReadMatches(
          bytes, name, catalog_, limits_.file,
          [this](v1::LoggedMatch& match, int line) { return Add(match, line); },
          [this](std::string fault) {
            NoteSkipped(std::move(fault), summary_);
          }));
  decks::MergeColumns(columns, *summary_.mutable_ignored_columns());
  if (summary_.matches() + summary_.skipped() <= limits_.file.max_matches)
    return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat(file_names_.back(), ": the logs together have more than ",
                   text::FormatInteger(limits_.file.max_matches), " matches"));
}

std::string MatchLog::PlaceOf(const RealMatch& match) const {
  return absl::StrCat(file_names_[match.file], ":", match.line);
}

absl::Status MatchLog::Add(v1::LoggedMatch& logged, int line) {
  const std::string& version = logged.catalog_version();
  const RealMatch match = {
      .seed = logged.seed(),
      .decks = {AddDeck(*logged.mutable_deck_a()),
                AddDeck(*logged.mutable_deck_b())},
      .rules = logged.has_rules() ? rules_.Add(logged.rules()) : usual_rules_,
      .outcome = logged.outcome(),
      .other_catalog = !version.empty() && version != catalog_.version(),
      .file = static_cast<int>(file_names_.size()) - 1,
      .line = line};
  matches_.push_back(match);
  summary_.set_matches(summary_.matches() + 1);
  if (match.other_catalog)
    summary_.set_other_catalog(summary_.other_catalog() + 1);
  if (anonymous_decks_ <= limits_.max_anonymous_decks) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrCat(
      PlaceOf(match), ": more than ",
      text::FormatCount(limits_.max_anonymous_decks, "different deck"),
      " name no player; give each deck a `player`, or shorten the log"));
}

int MatchLog::AddDeck(v1::Deck& deck) {
  deck.clear_name();
  deck.clear_wins();
  deck.clear_weight();
  const int known = decks_.size();
  const int number = decks_.Add(deck);
  if (number == known && deck.player().empty()) ++anonymous_decks_;
  return number;
}

}  // namespace lanesim::meta
