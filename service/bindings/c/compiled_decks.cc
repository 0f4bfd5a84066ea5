#include "service/bindings/c/compiled_decks.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "service/bindings/c/errors.h"
#include "service/bindings/c/json_text.h"
#include "sim/base/file/file.h"
#include "sim/base/json/json_reader.h"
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

// Returns an error, with a relative path, if a deck has an unknown field.
absl::Status CheckFieldsAreKnown(const char* json) {
  json::ReadHooks hooks;
  // A player may be a number, which the strict reader would refuse.
  hooks.skips = [](const google::protobuf::FieldDescriptor& field) {
    return field.containing_type() == v1::Deck::descriptor() &&
           field.number() == v1::Deck::kPlayerFieldNumber;
  };
  v1::Deck deck;
  const absl::Status status = json::ReadJsonWith(hooks, json, "", deck);
  if (status.ok()) return absl::OkStatus();
  text::FieldFault fault = text::FaultOf(status).value_or(text::FieldFault());
  if (!fault.path.empty()) fault.path.insert(0, ".");
  return text::WithFault(status, fault);
}

// Reads decks that come one to a text. Unlike the reader of files, it allows no
// columns of a backend's own.
class DeckTextReader {
 public:
  explicit DeckTextReader(const Game& game) : game_(game) {}

  absl::StatusOr<v1::Deck> Read(const char* text, int index) {
    const std::string path = absl::StrCat("decks[", index, "]");
    RETURN_IF_ERROR(CheckNotNull(text, path));
    was_object_ =
        absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "{");
    return was_object_ ? ReadObject(text, index, path) : ReadLine(text, path);
  }

  // Returns whether the last deck was given a weight.
  bool saw_weight() const { return was_object_ && json_.saw_weight(); }

 private:
  absl::StatusOr<v1::Deck> ReadObject(const char* json, int index,
                                      const std::string& path) {
    v1::Deck deck;
    std::optional<text::FieldFault> fault = json_.Read(json, index, deck, [&] {
      if (!ignored_columns_.empty()) RETURN_IF_ERROR(CheckFieldsAreKnown(json));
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
  bool was_object_ = false;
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

absl::StatusOr<std::string> CompiledDecks::JsonAt(int32_t index) const {
  ASSIGN_OR_RETURN(const v1::Deck* deck, At(index, "index"));
  std::string json = JsonText(*deck, {.defaults = false});
  // The writer omits a weight of 0, and a missing weight would count as 1.
  if (has_weight[index] && !absl::StrContains(json, R"("weight":)"))
    json.insert(json.size() - 1, R"(,"weight":0)");
  return json;
}

v1::BatchSimulateRequest CompiledDecks::Labels() const {
  v1::BatchSimulateRequest labels;
  for (int index = 0; const v1::Deck& deck : *messages) {
    v1::Deck& label = *labels.add_decks();
    label.set_name(deck.name());
    label.set_player(deck.player());
    label.set_day(deck.day());
    label.set_wins(deck.wins());
    label.set_weight(has_weight[index++] ? deck.weight() : 1);
  }
  // A program that prints default values writes 0 for every missing weight.
  if (std::ranges::count(labels.decks(), 0, &v1::Deck::weight) ==
      labels.decks_size()) {
    for (v1::Deck& label : *labels.mutable_decks()) label.set_weight(1);
  }
  return labels;
}

absl::StatusOr<CompiledDecks> CompileMessages(
    const std::shared_ptr<const Game>& game,
    std::shared_ptr<const DeckList> messages, std::vector<bool> has_weight,
    const v1::Rules& rules) {
  auto resolved = catalog::ResolveRules(*game->catalog(), rules);
  if (!resolved.ok()) return text::WithinField("rules", resolved.status());
  auto set = std::make_shared<batch::DeckSet>(
      game->catalog(), *std::move(resolved), messages->size());
  for (int i = 0; i < messages->size(); ++i) {
    set->Add(messages->Get(i));
    RETURN_IF_ERROR(set->status(i));
  }
  return CompiledDecks{game, std::move(messages), std::move(has_weight), rules,
                       std::move(set)};
}

absl::StatusOr<CompiledDecks> CompileTexts(
    const std::shared_ptr<const Game>& game, std::span<const char* const> texts,
    const v1::Rules& rules) {
  auto messages = std::make_shared<DeckList>();
  std::vector<bool> has_weight;
  has_weight.reserve(texts.size());
  DeckTextReader reader(*game);
  for (const char* text : texts) {
    ASSIGN_OR_RETURN(v1::Deck deck, reader.Read(text, messages->size()));
    *messages->Add() = std::move(deck);
    has_weight.push_back(reader.saw_weight());
  }
  return CompileMessages(game, std::move(messages), std::move(has_weight),
                         rules);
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
                      std::move(file.has_weight), rules));
  compiled.warnings = std::move(warnings);
  return compiled;
}

}  // namespace lanesim::bindings
