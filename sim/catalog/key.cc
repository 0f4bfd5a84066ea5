#include "sim/catalog/key.h"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/base/text/suggest.h"
#include "sim/base/text/unicode.h"
#include "sim/catalog/advice.h"
#include "sim/catalog/entries.h"
#include "sim/catalog/name_index.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

constexpr size_t kMostChoicesShown = 24;

// Returns whether a key that must end at `target` may continue with `field`.
bool LeadsTo(KeyTarget target, const FieldDescriptor& field) {
  if (target == KeyTarget::kAnything) return true;
  return field.cpp_type() != FieldDescriptor::CPPTYPE_STRING &&
         field.cpp_type() != FieldDescriptor::CPPTYPE_ENUM &&
         field.cpp_type() != FieldDescriptor::CPPTYPE_BOOL;
}

std::vector<std::string_view> FieldChoices(const Message& message,
                                           KeyTarget target) {
  std::vector<std::string_view> names;
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor& field = *message.GetDescriptor()->field(i);
    if (LeadsTo(target, field)) names.emplace_back(field.name());
  }
  return names;
}

std::string ListChoices(absl::Span<const std::string_view> choices) {
  return absl::StrCat(
      absl::StrJoin(choices.subspan(0, kMostChoicesShown), ", ",
                    [](std::string* out, std::string_view choice) {
                      *out += text::Quote(choice);
                    }),
      choices.size() > kMostChoicesShown ? ", ..." : "");
}

// Returns advice to end an error about `word`, which is none of `choices`.
std::string AdviseChoice(const std::string& word,
                         absl::Span<const std::string_view> choices) {
  const std::string advice = text::DidYouMean(word, choices);
  return advice.empty() ? "; it has " + ListChoices(choices) : advice;
}

// Follows a key down from the catalog, one word at a time.
class KeyReader {
 public:
  KeyReader(const v1::Catalog& catalog, absl::string_view key, KeyTarget target)
      : catalog_(catalog),
        target_(target),
        words_(absl::StrSplit(absl::StrReplaceAll(key, {{"[", ".["}}), '.')) {}

  absl::StatusOr<Path> Read() && {
    RETURN_IF_ERROR(Enter(Node(catalog_)));
    return std::move(path_);
  }

 private:
  absl::Status Enter(const Node& at) {
    RETURN_IF_ERROR(ReadField(at));
    if (path_.back().field->is_repeated() && !IsComplete())
      RETURN_IF_ERROR(ReadElement(at));
    if (path_.back().field->message_type() != nullptr && !IsComplete())
      return Enter(at.Child(path_.back()));
    return AtEnd()
               ? absl::OkStatus()
               : Error(absl::StrCat(
                     "is ",
                     target_ == KeyTarget::kNumber ? "a number" : "one value",
                     ", so the key must end there"));
  }

  absl::Status ReadField(const Node& at) {
    const std::vector<std::string_view> choices =
        FieldChoices(at.message(), target_);
    if (AtEnd()) return Unfinished(ListChoices(choices));
    const std::string& word = words_[next_++];
    const FieldDescriptor* field =
        at.message().GetDescriptor()->FindFieldByName(text::FoldCase(word));
    if (field == nullptr) {
      const std::string key =
          KeyOfColumn(*at.message().GetDescriptor(), text::FoldCase(word));
      return Error(absl::StrCat("has no field ", text::Quote(word),
                                key.empty() ? AdviseChoice(word, choices)
                                            : text::DidYouMean(key, {key})));
    }
    if (!LeadsTo(target_, *field)) {
      path_.push_back({field});
      return Error("is not a number");
    }
    // Setting one member of a oneof would silently drop another.
    if (const auto* oneof = field->real_containing_oneof()) {
      const auto* held =
          at.reflection().GetOneofFieldDescriptor(at.message(), oneof);
      if (held != nullptr && held != field)
        return Error(absl::StrCat("has ", held->name(), ", not ", word));
    }
    path_.push_back({field});
    return absl::OkStatus();
  }

  absl::Status ReadElement(const Node& at) {
    Step& step = path_.back();
    const int size = at.reflection().FieldSize(at.message(), step.field);
    if (size == 0) return Error("is empty");
    const std::vector<std::string_view> ids =
        ElementIds(at.message(), *step.field);
    const std::string positions =
        absl::StrCat("a position from 0 to ", size - 1);
    if (AtEnd()) return Unfinished(ids.empty() ? positions : ListChoices(ids));

    const std::string& word = words_[next_++];
    if (const auto id = std::ranges::find(ids, text::FoldCase(word));
        id != ids.end()) {
      step.index = static_cast<int>(id - ids.begin());
      return absl::OkStatus();
    }
    absl::string_view digits = word;
    if (absl::EndsWith(digits, "]") && absl::ConsumePrefix(&digits, "["))
      digits.remove_suffix(1);
    int index = 0;
    const bool is_position = absl::SimpleAtoi(digits, &index);
    if (is_position && index >= 0 && index < size) {
      step.index = index;
      return absl::OkStatus();
    }
    // Building the index is slow, so it is left until the id and the position
    // have been tried.
    if (!is_position && !ids.empty()) {
      const NameIndex names(EntriesIn(at.message(), *step.field));
      if (const auto matches = names.Matches(NameIndex::kAnyKind, word);
          matches.size() == 1) {
        step.index = matches[0]->index;
        return absl::OkStatus();
      }
    }
    return Error(absl::StrCat("has no ", text::Quote(word),
                              is_position || ids.empty()
                                  ? "; give " + positions
                                  : AdviseChoice(word, ids)));
  }

  bool AtEnd() const { return next_ == words_.size(); }
  bool IsComplete() const { return AtEnd() && target_ == KeyTarget::kAnything; }

  absl::Status Unfinished(const std::string& choices) const {
    return Error("is not a number; go on with " + choices);
  }

  // Returns an error that starts with the part of the key that has been read.
  absl::Status Error(const std::string& predicate) const {
    return absl::InvalidArgumentError(
        absl::StrCat(path_.empty() ? "the catalog" : FormatKey(catalog_, path_),
                     " ", predicate));
  }

  const v1::Catalog& catalog_;
  const KeyTarget target_;
  const std::vector<std::string> words_;
  size_t next_ = 0;
  Path path_;
};

}  // namespace

absl::StatusOr<Path> ParseKey(const v1::Catalog& catalog,
                              const std::string& key, KeyTarget target) {
  return KeyReader(catalog, absl::StripAsciiWhitespace(key), target).Read();
}

}  // namespace lanesim::catalog
