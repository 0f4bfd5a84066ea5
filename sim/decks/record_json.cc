#include "sim/decks/record_json.h"

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "sim/base/json/json_reader.h"
#include "sim/base/json/message_builder.h"
#include "sim/base/json/scalar.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/resolve.h"
#include "sim/decks/column_slips.h"
#include "sim/decks/json_extent.h"

namespace lanesim::decks {
namespace {

using ::google::protobuf::Descriptor;
using ::google::protobuf::FieldDescriptor;

absl::Status GuardList(const FieldDescriptor& /*list*/, int size) {
  // No list in a legal deck comes near this; ResolveDeck knows the real bound.
  constexpr int kMaxListInDeck = 100;
  if (size <= kMaxListInDeck) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("too many: the list is longer than ", kMaxListInDeck));
}

const FieldDescriptor* DeckField(int number) {
  return v1::Deck::descriptor()->FindFieldByNumber(number);
}

}  // namespace

absl::Status CheckDeck(const catalog::Catalog& catalog, const v1::Deck& deck) {
  if (!std::isfinite(deck.weight()) || deck.weight() < 0)
    return text::FieldError(v1::REASON_NUMBER_OUT_OF_RANGE, ".weight",
                            deck.weight(), "must be a number from 0 up");
  if (deck.day() < 0)
    return text::FieldError(v1::REASON_NUMBER_OUT_OF_RANGE, ".day", deck.day(),
                            "must be 0 or more");
  return catalog::ResolveDeck(catalog, deck).status();
}

RecordJsonReader::RecordJsonReader(const Descriptor& record, std::string list,
                                   ColumnList& ignored)
    : record_(record), list_(std::move(list)), ignored_(ignored) {
  hooks_.size_check = GuardList;
  hooks_.on_unknown_key = [this](const Descriptor& type, std::string_view key,
                                 std::string_view value) {
    return PassOver(type, key, value);
  };
  hooks_.on_scalar = [this, player = DeckField(v1::Deck::kPlayerFieldNumber),
                      weight = DeckField(v1::Deck::kWeightFieldNumber)](
                         const FieldDescriptor& field,
                         json::JsonScalar& value) {
    using enum json::JsonScalar::Kind;
    if (&field == player && value.kind == kNumber) value.kind = kString;
    saw_weight_ |= &field == weight && value.kind != kNull;
    return absl::OkStatus();
  };
}

std::optional<text::FieldFault> RecordJsonReader::Read(
    std::string_view json, int index, google::protobuf::Message& out,
    absl::FunctionRef<absl::Status()> check) {
  saw_weight_ = false;
  const absl::Status read = json::ReadJsonWith(hooks_, json, "", out);
  const absl::Status error = read.ok() ? check() : read;
  if (error.ok()) return std::nullopt;
  text::FieldFault fault = text::FaultOf(error).value_or(text::FieldFault());
  // A syntax error belongs to no field.
  if (fault.path.empty() && !HasGoodSyntax(json)) return fault;
  if (!fault.path.empty() && read.ok()) {
    fault.position =
        json::LocateInJson(json, fault.path.substr(1), out, hooks_);
  } else if (!fault.path.empty()) {
    fault.path.insert(0, ".");
  }
  fault.path.insert(0, absl::StrCat(list_, "[", index, "]"));
  return fault;
}

absl::Status RecordJsonReader::PassOver(const Descriptor& type,
                                        std::string_view key,
                                        std::string_view value) {
  const char* const prefix = PrefixOf(type);
  if (prefix == nullptr) return json::UnknownField(type, key);
  Column& column = ColumnOf(type, key);
  const FieldDescriptor* meant = column.mistyped;
  if (meant == nullptr && column.resembling != nullptr &&
      ValueFits(*column.resembling, value)) {
    meant = column.resembling;
  }
  if (meant != nullptr) {
    return text::WithReason(
        v1::REASON_UNKNOWN_FIELD,
        absl::InvalidArgumentError(
            absl::StrCat("unknown field ", text::Quote(key), "; did you mean ",
                         text::Quote(meant->name()), "?")));
  }
  if (!std::exchange(column.is_listed, true))
    AddColumn(prefix + std::string(key), ignored_);
  return absl::OkStatus();
}

RecordJsonReader::Column& RecordJsonReader::ColumnOf(const Descriptor& type,
                                                     std::string_view key) {
  // This bounds the memory if each line has columns that no other has.
  constexpr size_t kMaxRemembered = 10'000;
  if (columns_.size() == kMaxRemembered) columns_.clear();
  const auto [place, is_new] = columns_.try_emplace({&type, std::string(key)});
  if (is_new) {
    place->second = {.mistyped = FieldMistypedAs(type, key),
                     .resembling = FieldResembling(type, key)};
  }
  return place->second;
}

const char* RecordJsonReader::PrefixOf(const Descriptor& type) const {
  if (&type == &record_) return "";
  if (&type == v1::Deck::descriptor()) return "deck.";
  if (&type == v1::Placement::descriptor()) return "placement.";
  // Orders, custom units and rules are settings that have no identity of their
  // own, so whatever else they hold was meant to affect the battle.
  return &type == v1::DeckPerk::descriptor() ? "perk." : nullptr;
}

}  // namespace lanesim::decks
