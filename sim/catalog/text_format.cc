#include "google/protobuf/text_format.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "google/protobuf/descriptor.h"
#include "sim/base/compat/protobuf.h"
#include "sim/base/text/position.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/advice.h"
#include "sim/catalog/parse.h"
#include "sim/catalog/path.h"
#include "sim/catalog/tokens.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::Descriptor;
using ::google::protobuf::FieldDescriptor;
using Location = google::protobuf::TextFormat::ParseLocation;
using LocationTree = google::protobuf::TextFormat::ParseInfoTree;

struct FirstError final : compat::TextErrorReceiver {
  Location location;
  std::string message;

 private:
  void OnError(int line, int column, std::string_view what) override {
    if (!message.empty()) return;
    location = Location(line, column);
    message = what;
  }
};

bool IsBefore(Location a, Location b) {
  return std::tie(a.line, a.column) < std::tie(b.line, b.column);
}

std::string PlaceInText(const std::string& text, const std::string& name,
                        Location location) {
  return text::FormatPlace(name,
                           ToPosition(text, location.line, location.column));
}

// Returns the valid words, if `error` is about an unknown field or enum value.
// Protobuf's parser names the message or field only in the error's text.
std::vector<std::string_view> KnownWords(const std::string& error) {
  std::vector<std::string_view> words;
  const auto& schema = *v1::Catalog::descriptor()->file();
  for (int i = 0; i < schema.message_type_count(); ++i) {
    const Descriptor& type = *schema.message_type(i);
    const bool lacks_field = absl::StrContains(
        error, absl::StrCat(type.full_name(), "\" has no field"));
    for (int j = 0; j < type.field_count(); ++j) {
      const FieldDescriptor& field = *type.field(j);
      if (lacks_field) words.emplace_back(field.name());
      const auto* values = field.enum_type();
      if (values == nullptr ||
          !absl::StrContains(
              error, absl::StrCat("for field \"", field.name(), "\""))) {
        continue;
      }
      for (int k = 0; k < values->value_count(); ++k)
        words.emplace_back(values->value(k)->name());
    }
  }
  return words;
}

absl::Status DescribeParseError(const FirstError& error,
                                const std::string& text,
                                const std::string& name) {
  // The parser rejects a word only once it has moved on to the next token,
  // which may be lines further down.
  Tokenizer::Token last{};
  ForEachToken(text, Tokenizer::SH_COMMENT_STYLE, [&](const auto& token) {
    if (!IsBefore({token.line, token.column}, error.location)) return false;
    last = token;
    return true;
  });
  const bool blames_last =
      last.type == Tokenizer::TYPE_IDENTIFIER &&
      absl::StrContains(error.message, '"' + last.text + '"');
  const std::string cause(absl::StripSuffix(error.message, "."));
  return absl::InvalidArgumentError(absl::StrCat(
      PlaceInText(
          text, name,
          blames_last ? Location(last.line, last.column) : error.location),
      ": ", text::Escape(cause),
      blames_last ? SuggestValue(last.text, KnownWords(error.message)) : ""));
}

// `field: [a, b]` has one location for all its elements, so this falls back to
// the list's first.
std::optional<Location> LocationOf(const LocationTree& tree, Step step) {
  const int first = step.field->is_repeated() ? 0 : -1;
  for (const int index : {std::max(step.index, first), first}) {
    const Location location = tree.GetLocation(step.field, index);
    if (location.line >= 0) return location;
  }
  return std::nullopt;
}

std::optional<Location> FirstField(const LocationTree& tree,
                                   const Descriptor& type) {
  std::optional<Location> first;
  for (int i = 0; i < type.field_count(); ++i) {
    const std::optional<Location> field = LocationOf(tree, {type.field(i)});
    if (field && (!first || IsBefore(*field, *first))) first = field;
  }
  return first;
}

Location FindLocation(const LocationTree& root, const Path& path) {
  Location found(0, 0);
  const LocationTree* tree = &root;
  for (const Step& step : path) {
    found = LocationOf(*tree, step).value_or(found);
    if (step.field->is_repeated() && step.index == Step::kWhole) break;
    tree = tree->GetTreeForNested(step.field, step.index);
    if (tree == nullptr) break;
    // An element's own location may be unknown, but its fields' are always
    // known.
    found = FirstField(*tree, *step.field->message_type()).value_or(found);
  }
  return found;
}

bool IsWritten(const LocationTree& root, const Path& path) {
  const LocationTree* tree = &root;
  for (const Step& step : path) {
    if (&step == &path.back()) return LocationOf(*tree, step).has_value();
    tree = tree->GetTreeForNested(step.field, step.index);
    if (tree == nullptr) return false;
  }
  return true;
}

}  // namespace

absl::StatusOr<Draft> ReadTextFormat(const std::string& text,
                                     const std::string& name) {
  Draft draft;
  const auto tree = std::make_shared<LocationTree>();
  FirstError error;
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.WriteLocationsTo(tree.get());
  if (!parser.ParseFromString(text, &draft.catalog))
    return DescribeParseError(error, text, name);
  draft.place_of = [text, name, tree](const Path& path) {
    return PlaceInText(text, name, FindLocation(*tree, path));
  };
  draft.gives = [tree](const Path& path) { return IsWritten(*tree, path); };
  return draft;
}

}  // namespace lanesim::catalog
