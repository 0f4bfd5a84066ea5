#include "sim/decks/deck_file_json.h"

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "google/protobuf/descriptor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/base/json/json_reader.h"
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

// The cause opens with "." or ":", as ResolveDeck's does.
absl::Status CheckDeck(const catalog::Catalog& catalog, const v1::Deck& deck) {
  if (!std::isfinite(deck.weight()) || deck.weight() < 0)
    return absl::InvalidArgumentError(".weight: must be a number from 0 up");
  if (deck.day() < 0)
    return absl::InvalidArgumentError(".day: must be 0 or more");
  return catalog::ResolveDeck(catalog, deck).status();
}

// Words the `error` that ReadJson gave for `json`. Reading it again as a list
// of one deck gives the path from "decks", and the right advice for a misspelt
// {"decks": [...]}.
absl::Status ExplainUnreadable(std::string_view json, int index,
                               absl::Status error, text::Position& fault_at) {
  DeckList list;
  const absl::Status as_list = json::ReadJsonList(
      json, "",
      *DeckList::descriptor()->FindFieldByNumber(DeckList::kDecksFieldNumber),
      list, GuardList);
  if (!as_list.ok()) error = as_list;
  // Without a name, the message is ":LINE:COLUMN: CAUSE".
  const std::vector<absl::string_view> parts =
      absl::StrSplit(error.message(), absl::MaxSplits(':', 3));
  if (parts.size() < 4 || !absl::SimpleAtoi(parts[1], &fault_at.line) ||
      !absl::SimpleAtoi(parts[2], &fault_at.column)) {
    return error;
  }
  absl::string_view cause = absl::StripPrefix(parts[3], " ");
  return absl::InvalidArgumentError(
      absl::ConsumePrefix(&cause, "decks[0]")
          ? absl::StrCat("decks[", index, "]", cause)
          : std::string(cause));
}

}  // namespace

absl::StatusOr<v1::Deck> ParseJsonDeck(std::string_view json, int index,
                                       const catalog::Catalog& catalog,
                                       text::Position& fault_at) {
  v1::Deck deck;
  if (const absl::Status read =
          json::ReadJson(json, "", deck, nullptr, GuardList);
      !read.ok()) {
    return ExplainUnreadable(json, index, read, fault_at);
  }
  const absl::Status fault = CheckDeck(catalog, deck);
  if (fault.ok()) return deck;
  const std::string cause(fault.message());
  const std::string path = cause.substr(0, cause.find(':'));
  if (!path.empty()) {
    fault_at = json::LocateInJson(json, path.substr(1), deck)
                   .value_or(text::Position());
  }
  return absl::InvalidArgumentError(absl::StrCat("decks[", index, "]", cause));
}

}  // namespace lanesim::decks
