#include "sim/decks/deck_file_json.h"

#include <cmath>
#include <string>
#include <string_view>
#include <variant>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/resolve.h"

namespace lanesim::decks {
namespace {

using DeckList = v1::BatchSimulateRequest;

absl::Status GuardList(const google::protobuf::FieldDescriptor& /*list*/,
                       int size) {
  // No list in a legal deck comes near this; ResolveDeck knows the real bound.
  constexpr int kMaxListInDeck = 100;
  if (size <= kMaxListInDeck) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("too many: the list is longer than ", kMaxListInDeck));
}

// The error's path is relative to the deck, as ResolveDeck's is.
absl::Status CheckDeck(const catalog::Catalog& catalog, const v1::Deck& deck) {
  if (!std::isfinite(deck.weight()) || deck.weight() < 0)
    return text::FieldError(".weight", "must be a number from 0 up");
  if (deck.day() < 0) return text::FieldError(".day", "must be 0 or more");
  return catalog::ResolveDeck(catalog, deck).status();
}

// Returns the fault in `json`, for which ReadJson gave `error`. Reading it
// again as a list of one deck gives a path that starts at "decks", and the
// right advice for a misspelled {"decks": [...]}.
text::FieldFault FaultOfUnreadable(std::string_view json,
                                   const std::string& deck_path,
                                   const absl::Status& error) {
  DeckList list;
  absl::Status as_list = json::ReadJsonList(
      json, "",
      *DeckList::descriptor()->FindFieldByNumber(DeckList::kDecksFieldNumber),
      list, GuardList);
  as_list.Update(error);
  return text::FaultOf(text::RenameField(as_list, "decks[0]", deck_path))
      .value_or(text::FieldFault{.cause = std::string(as_list.message())});
}

}  // namespace

std::variant<v1::Deck, text::FieldFault> ParseJsonDeck(
    std::string_view json, int index, const catalog::Catalog& catalog) {
  const auto deck_path = [index] { return absl::StrCat("decks[", index, "]"); };
  v1::Deck deck;
  if (const absl::Status read =
          json::ReadJson(json, "", deck, nullptr, GuardList);
      !read.ok())
    return FaultOfUnreadable(json, deck_path(), read);
  const absl::Status legal = CheckDeck(catalog, deck);
  if (legal.ok()) return deck;
  text::FieldFault fault = text::FaultOf(legal).value_or(text::FieldFault());
  if (!fault.path.empty())
    fault.position = json::LocateInJson(json, fault.path.substr(1), deck);
  fault.path.insert(0, deck_path());
  return fault;
}

}  // namespace lanesim::decks
