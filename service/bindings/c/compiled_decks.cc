#include "service/bindings/c/compiled_decks.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "service/bindings/c/errors.h"
#include "sim/base/file/file.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/format.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/deck_file.h"
#include "sim/decks/ignored_columns.h"
#include "sim/decks/notation_parser.h"
#include "sim/decks/record_json.h"

namespace lanesim::bindings {
namespace {

// Reads decks that come one to a text, as the reader of files reads each.
class DeckTextReader {
 public:
  explicit DeckTextReader(const Game& game) : game_(game) {}

  absl::StatusOr<v1::Deck> Read(const char* text, int index) {
    const std::string path = absl::StrCat("decks[", index, "]");
    RETURN_IF_ERROR(CheckNotNull(text, path));
    return absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "{")
               ? ReadObject(text, index, path)
               : ReadLine(text, path);
  }

 private:
  absl::StatusOr<v1::Deck> ReadObject(const char* json, int index,
                                      const std::string& path) {
    v1::Deck deck;
    std::optional<text::FieldFault> fault = json_.Read(json, index, deck, [&] {
      return decks::CheckDeck(*game_.catalog(), deck);
    });
    if (!fault.has_value()) return deck;
    if (fault->path.empty()) fault->path = path;
    return text::WithFault(absl::InvalidArgumentError(fault->ToString()),
                           *fault);
  }

  absl::StatusOr<v1::Deck> ReadLine(const char* line,
                                    const std::string& path) const {
    size_t offset = 0;
    absl::StatusOr<v1::Deck> deck =
        decks::ParseDeckLine(line, *game_.catalog(), game_.names(), &offset);
    if (deck.ok()) return deck;
    return text::FieldError(
        text::ReasonOf(deck.status()), path, line,
        absl::StrCat("column ", text::PositionFinder(line).At(offset).column,
                     ": ", deck.status().message()));
  }

  const Game& game_;
  decks::ColumnList ignored_columns_;
  decks::RecordJsonReader json_{*v1::Deck::descriptor(), "decks",
                                ignored_columns_};
};

}  // namespace

absl::StatusOr<const v1::Deck*> CompiledDecks::At(
    int32_t index, absl::string_view name) const {
  if (index >= 0 && index < messages->size()) return &messages->Get(index);
  return text::FieldError(
      v1::REASON_INDEX_OUT_OF_RANGE, name, index,
      absl::StrCat("there is no deck ", index, "; there are ", messages->size(),
                   ", numbered from 0"));
}

v1::BatchSimulateRequest CompiledDecks::Labels() const {
  v1::BatchSimulateRequest labels;
  for (const v1::Deck& deck : *messages) {
    v1::Deck& label = *labels.add_decks();
    label.set_name(deck.name());
    label.set_player(deck.player());
    label.set_day(deck.day());
    label.set_wins(deck.wins());
    label.set_weight(deck.weight());
  }
  return labels;
}

absl::StatusOr<CompiledDecks> CompileMessages(
    const std::shared_ptr<const Game>& game,
    std::shared_ptr<const DeckList> messages, const v1::Rules& rules) {
  auto resolved = catalog::ResolveRules(*game->catalog(), rules);
  if (!resolved.ok()) return text::WithinField("rules", resolved.status());
  auto set = std::make_shared<batch::DeckSet>(
      game->catalog(), *std::move(resolved), messages->size());
  for (int i = 0; i < messages->size(); ++i) {
    set->Add(messages->Get(i));
    RETURN_IF_ERROR(set->status(i));
  }
  return CompiledDecks{game, std::move(messages), rules, std::move(set)};
}

absl::StatusOr<CompiledDecks> CompileTexts(
    const std::shared_ptr<const Game>& game, std::span<const char* const> texts,
    const v1::Rules& rules) {
  auto messages = std::make_shared<DeckList>();
  DeckTextReader reader(*game);
  for (const char* text : texts) {
    ASSIGN_OR_RETURN(v1::Deck deck, reader.Read(text, messages->size()));
    *messages->Add() = std::move(deck);
  }
  return CompileMessages(game, std::move(messages), rules);
}

absl::StatusOr<CompiledDecks> CompileFile(
    const std::shared_ptr<const Game>& game, const std::string& path,
    bool skip_bad, const v1::Rules& rules) {
  constexpr int kMostFaultsShown = 10;
  const decks::DeckFileLimits limits;
  std::string warnings;
  int64_t skipped = 0;
  const auto on_fault = [&](const decks::DeckFault& fault) {
    if (!skip_bad) {
      return text::WithFault(absl::InvalidArgumentError(fault.message),
                             fault.parts);
    }
    if (++skipped <= kMostFaultsShown)
      absl::StrAppend(&warnings, fault.message, "\n");
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const std::string bytes,
                   file::ReadFileBytes(path, limits.max_bytes));
  ASSIGN_OR_RETURN(
      decks::DeckFile file,
      decks::ReadDecks(bytes, path, *game->catalog(), limits, on_fault));

  if (skipped > 0) {
    absl::StrAppend(&warnings, text::Escape(path), ": skipped ",
                    text::FormatCount(skipped, "broken deck"), "\n");
  }
  for (const std::string& warning : file.warnings)
    absl::StrAppend(&warnings, warning, "\n");
  if (!file.ignored_columns.empty()) {
    absl::StrAppend(&warnings, text::Escape(path), ": ",
                    decks::ColumnsNote(file.ignored_columns), "\n");
  }
  ASSIGN_OR_RETURN(
      CompiledDecks compiled,
      CompileMessages(game, std::make_shared<DeckList>(std::move(file.decks)),
                      rules));
  compiled.warnings = std::move(warnings);
  return compiled;
}

}  // namespace lanesim::bindings
