#include "sim/text/json_reader.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "sim/text/json_parser.h"
#include "sim/text/message_builder.h"
#include "sim/text/position.h"
#include "sim/text/scalar.h"
#include "sim/text/suggest.h"

namespace lanesim::text {
namespace {

using TokenKind = JsonToken::Kind;

absl::Status FeedToken(const JsonToken& token, MessageBuilder& builder) {
  switch (token.kind) {
    case TokenKind::kStartObject:
      return builder.StartObject();
    case TokenKind::kKey:
      return builder.Key(token.text);
    case TokenKind::kEndObject:
      builder.EndObject();
      break;
    case TokenKind::kStartArray:
      return builder.StartArray();
    case TokenKind::kEndArray:
      builder.EndArray();
      break;
    case TokenKind::kNull:
      return builder.Value({Scalar::Kind::kNull, token.text});
    case TokenKind::kBool:
      return builder.Value({Scalar::Kind::kBool, token.text});
    case TokenKind::kNumber:
      return builder.Value({Scalar::Kind::kNumber, token.text});
    case TokenKind::kString:
      return builder.Value({Scalar::Kind::kString, token.text});
  }
  return absl::OkStatus();
}

absl::Status FeedText(std::string_view json, std::string_view name,
                      JsonValues values, MessageBuilder& builder,
                      Positions* positions) {
  if (positions != nullptr) positions->clear();
  Locator locator(json);
  absl::Status status;
  size_t offset = 0;
  const std::optional<SyntaxError> syntax =
      ParseJson(json, values, [&](const JsonToken& token) {
        offset = token.offset;
        status = FeedToken(token, builder);
        if (positions != nullptr) {
          // A path's first token is its key, or the start of its element.
          positions->try_emplace(builder.Path(), locator.At(offset));
        }
        return status.ok();
      });
  if (syntax.has_value()) {
    offset = syntax->offset;
    status = absl::InvalidArgumentError(syntax->cause);
  }
  if (status.ok()) return status;
  // A syntax error lies between fields, where the last path would mislead.
  const std::string path = syntax.has_value() ? "" : builder.Path();
  return {status.code(),
          absl::StrCat(FormatPlace(name, locator.At(offset)), ": ", path,
                       path.empty() ? "" : ": ", status.message())};
}

enum class ListForm { kWrapped, kArray, kSequence };

ListForm DetectListForm(std::string_view json,
                        const google::protobuf::FieldDescriptor& list) {
  ListForm form = ListForm::kSequence;
  // A syntax error is found again, and reported, by the real reading.
  ParseJson(json, JsonValues::kOne, [&](const JsonToken& token) {
    if (token.kind == TokenKind::kStartArray) form = ListForm::kArray;
    if (token.kind == TokenKind::kKey) {
      // By the nearest name, so that a misspelt key gets the right advice.
      std::vector<std::string_view> names = FieldNames(*list.message_type());
      names.push_back(list.name());
      if (Nearest(token.text, names) == list.name()) form = ListForm::kWrapped;
    }
    return token.kind == TokenKind::kStartObject;
  });
  return form;
}

}  // namespace

absl::Status ReadJson(std::string_view json, std::string_view name,
                      google::protobuf::Message& out, Positions* positions,
                      const ListGuard& guard) {
  out.Clear();
  MessageBuilder builder(out, guard);
  return FeedText(json, name, JsonValues::kOne, builder, positions);
}

absl::Status ReadJsonList(std::string_view json, std::string_view name,
                          const google::protobuf::FieldDescriptor& list,
                          google::protobuf::Message& out, Positions* positions,
                          const ListGuard& guard) {
  out.Clear();
  MessageBuilder builder(out, guard, &list);
  const ListForm form = DetectListForm(json, list);
  // Supply the part of `{"LIST": [` that the text leaves out.
  absl::Status status;
  if (form != ListForm::kWrapped) {
    status.Update(builder.StartObject());
    status.Update(builder.Key(list.name()));
  }
  if (form == ListForm::kSequence) status.Update(builder.StartArray());
  if (!status.ok()) return status;
  return FeedText(
      json, name,
      form == ListForm::kSequence ? JsonValues::kAnyNumber : JsonValues::kOne,
      builder, positions);
}

}  // namespace lanesim::text
