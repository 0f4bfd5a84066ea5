#include "sim/base/json/json_reader.h"

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "sim/base/json/json_parser.h"
#include "sim/base/json/message_builder.h"
#include "sim/base/json/scalar.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/position.h"
#include "sim/base/text/suggest.h"

namespace lanesim::json {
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
      return builder.Value({JsonScalar::Kind::kNull, token.text});
    case TokenKind::kBool:
      return builder.Value({JsonScalar::Kind::kBool, token.text});
    case TokenKind::kNumber:
      return builder.Value({JsonScalar::Kind::kNumber, token.text});
    case TokenKind::kString:
      return builder.Value({JsonScalar::Kind::kString, token.text});
  }
  return absl::OkStatus();
}

enum class ListForm { kWrapped, kArray, kSequence };

ListForm DetectListForm(std::string_view json,
                        const google::protobuf::FieldDescriptor& list) {
  ListForm form = ListForm::kSequence;
  // A syntax error is found again, and reported, by the real reading.
  ParseJson(json, JsonValueCount::kOne, [&](const JsonToken& token) {
    if (token.kind == TokenKind::kStartArray) form = ListForm::kArray;
    if (token.kind == TokenKind::kKey) {
      // The nearest name decides, so that a misspelt key gets the right advice.
      std::vector<std::string_view> names = FieldNames(*list.message_type());
      names.push_back(list.name());
      if (text::NearestMatch(token.text, names) == list.name())
        form = ListForm::kWrapped;
    }
    return token.kind == TokenKind::kStartObject;
  });
  return form;
}

// Supplies the part of `{"LIST": [` that a text in `form` leaves out.
absl::Status OpenList(ListForm form, std::string_view list,
                      MessageBuilder& builder) {
  absl::Status status;
  if (form != ListForm::kWrapped) {
    status.Update(builder.StartObject());
    status.Update(builder.Key(list));
  }
  if (form == ListForm::kSequence) status.Update(builder.StartArray());
  return status;
}

struct ReadOptions {
  const google::protobuf::FieldDescriptor* list = nullptr;
  ListSizeCheck size_check;
  // This is called with each token's path and offset, and returns whether to go
  // on. A path's first token is its key, or the start of its element.
  std::function<bool(const std::string& path, size_t offset)> observe;
};

absl::Status ReadTokens(std::string_view json, std::string_view name,
                        google::protobuf::Message& out,
                        const ReadOptions& options) {
  out.Clear();
  MessageBuilder builder(out, options.size_check, options.list);
  JsonValueCount values = JsonValueCount::kOne;
  if (options.list != nullptr) {
    const ListForm form = DetectListForm(json, *options.list);
    if (form == ListForm::kSequence) values = JsonValueCount::kAnyNumber;
    RETURN_IF_ERROR(OpenList(form, options.list->name(), builder));
  }
  absl::Status status;
  size_t offset = 0;
  const std::optional<JsonSyntaxError> syntax =
      ParseJson(json, values, [&](const JsonToken& token) {
        offset = token.offset;
        status = FeedToken(token, builder);
        return status.ok() &&
               (!options.observe || options.observe(builder.Path(), offset));
      });
  if (syntax.has_value()) {
    offset = syntax->offset;
    status = absl::InvalidArgumentError(syntax->cause);
  }
  if (status.ok()) return status;
  // A syntax error lies between fields, where the last path would mislead.
  const text::Position position = text::PositionFinder(json).At(offset);
  const text::FieldFault fault = {syntax.has_value() ? "" : builder.Path(),
                                  std::string(status.message()), position};
  return text::WithFault(
      {status.code(),
       absl::StrCat(text::FormatPlace(name, position), ": ", fault.ToString())},
      fault);
}

bool Encloses(std::string_view outer, std::string_view path) {
  return path.starts_with(outer) &&
         (path.size() == outer.size() || path[outer.size()] == '.' ||
          path[outer.size()] == '[');
}

}  // namespace

absl::Status ReadJson(std::string_view json, std::string_view name,
                      google::protobuf::Message& out,
                      text::PositionsByPath* positions,
                      const ListSizeCheck& size_check) {
  ReadOptions options = {.size_check = size_check};
  text::PositionFinder finder(json);
  if (positions != nullptr) {
    positions->clear();
    options.observe = [&](const std::string& path, size_t offset) {
      positions->try_emplace(path, finder.At(offset));
      return true;
    };
  }
  return ReadTokens(json, name, out, options);
}

absl::Status ReadJsonList(std::string_view json, std::string_view name,
                          const google::protobuf::FieldDescriptor& list,
                          google::protobuf::Message& out,
                          const ListSizeCheck& size_check) {
  return ReadTokens(json, name, out, {.list = &list, .size_check = size_check});
}

std::optional<text::Position> LocateInJson(
    std::string_view json, std::string_view path,
    const google::protobuf::Message& prototype,
    const google::protobuf::FieldDescriptor* list) {
  size_t matched = 0;
  size_t found_at = 0;
  const auto observe = [&](const std::string& here, size_t offset) {
    if (here.size() > matched && Encloses(here, path)) {
      matched = here.size();
      found_at = offset;
    }
    return matched < path.size();
  };
  const std::unique_ptr<google::protobuf::Message> scratch(prototype.New());
  ReadTokens(json, "", *scratch, {.list = list, .observe = observe})
      .IgnoreError();
  if (matched == 0) return std::nullopt;
  return text::PositionFinder(json).At(found_at);
}

}  // namespace lanesim::json
