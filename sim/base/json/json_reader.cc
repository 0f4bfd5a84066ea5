#include "sim/base/json/json_reader.h"

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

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

namespace lanesim::json {
namespace {

using TokenKind = JsonToken::Kind;

// Passes tokens to a MessageBuilder, except for those that the hooks pass over.
class TokenFeeder {
 public:
  TokenFeeder(std::string_view json, const ReadHooks& hooks,
              MessageBuilder& builder)
      : json_(json), hooks_(hooks), builder_(builder) {}

  absl::Status Feed(const JsonToken& token) {
    if (skipping_) return Skip(token);
    offset_ = token.offset;
    switch (token.kind) {
      case TokenKind::kStartObject:
        return builder_.StartObject();
      case TokenKind::kKey:
        return Key(token.text);
      case TokenKind::kEndObject:
        builder_.EndObject();
        break;
      case TokenKind::kStartArray:
        return builder_.StartArray();
      case TokenKind::kEndArray:
        builder_.EndArray();
        break;
      case TokenKind::kNull:
        return Value({JsonScalar::Kind::kNull, token.text});
      case TokenKind::kBool:
        return Value({JsonScalar::Kind::kBool, token.text});
      case TokenKind::kNumber:
        return Value({JsonScalar::Kind::kNumber, token.text});
      case TokenKind::kString:
        return Value({JsonScalar::Kind::kString, token.text});
    }
    return absl::OkStatus();
  }

  // Returns the offset of the last token that was not passed over.
  size_t offset() const { return offset_; }

 private:
  absl::Status Key(std::string_view key) {
    RETURN_IF_ERROR(builder_.Key(key));
    if (builder_.field() != nullptr) {
      skipping_ = hooks_.skips && hooks_.skips(*builder_.field());
      return absl::OkStatus();
    }
    if (!hooks_.on_unknown_key) return UnknownField(builder_.type(), key);
    unknown_key_ = key;
    skipping_ = true;
    return absl::OkStatus();
  }

  absl::Status Value(JsonScalar value) {
    if (hooks_.on_scalar && builder_.field() != nullptr)
      RETURN_IF_ERROR(hooks_.on_scalar(*builder_.field(), value));
    return builder_.Value(value);
  }

  absl::Status Skip(const JsonToken& token) {
    if (skipped_depth_ == 0 && builder_.field() == nullptr) {
      RETURN_IF_ERROR(hooks_.on_unknown_key(builder_.type(), unknown_key_,
                                            json_.substr(token.offset)));
    }
    skipped_depth_ += token.DepthChange();
    skipping_ = skipped_depth_ > 0;
    return absl::OkStatus();
  }

  const std::string_view json_;
  const ReadHooks& hooks_;
  MessageBuilder& builder_;
  size_t offset_ = 0;
  // This is true from a key that is passed over to the end of its value.
  bool skipping_ = false;
  int skipped_depth_ = 0;
  std::string unknown_key_;
};

// This is called with each token's path and offset, and returns whether to go
// on. A path's first token is its key, or the start of its element.
using TokenObserver =
    std::function<bool(const std::string& path, size_t offset)>;

absl::Status ReadTokens(std::string_view json, std::string_view name,
                        google::protobuf::Message& out, const ReadHooks& hooks,
                        const TokenObserver& observe = nullptr) {
  out.Clear();
  MessageBuilder builder(out, hooks.size_check);
  TokenFeeder feeder(json, hooks, builder);
  absl::Status status;
  const std::optional<JsonSyntaxError> syntax =
      ParseJson(json, [&](const JsonToken& token) {
        status = feeder.Feed(token);
        return status.ok() &&
               (!observe || observe(builder.Path(), feeder.offset()));
      });
  size_t offset = feeder.offset();
  if (syntax.has_value()) {
    offset = syntax->offset;
    status = absl::InvalidArgumentError(syntax->cause);
  }
  if (status.ok()) return status;
  // A syntax error lies between fields, where the last path would mislead.
  const text::Position position = text::PositionFinder(json).At(offset);
  const text::FieldFault fault = {syntax.has_value() ? "" : builder.Path(),
                                  std::string(status.message()), position,
                                  text::ReasonOf(status)};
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
  TokenObserver observe;
  text::PositionFinder finder(json);
  if (positions != nullptr) {
    positions->clear();
    observe = [&](const std::string& path, size_t offset) {
      positions->try_emplace(path, finder.At(offset));
      return true;
    };
  }
  return ReadTokens(json, name, out, {.size_check = size_check}, observe);
}

absl::Status ReadJsonWith(const ReadHooks& hooks, std::string_view json,
                          std::string_view name,
                          google::protobuf::Message& out) {
  return ReadTokens(json, name, out, hooks);
}

std::optional<text::Position> LocateInJson(
    std::string_view json, std::string_view path,
    const google::protobuf::Message& prototype, const ReadHooks& hooks) {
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
  ReadTokens(json, "", *scratch, hooks, observe).IgnoreError();
  if (matched == 0) return std::nullopt;
  return text::PositionFinder(json).At(found_at);
}

}  // namespace lanesim::json
