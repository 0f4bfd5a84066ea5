#include "sim/catalog/set.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/types/span.h"
#include "google/protobuf/reflection.h"
#include "sim/text/quote.h"
#include "sim/text/suggest.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

constexpr size_t kMostChoicesShown = 24;

// Whether a key may go on with `field`: it is a number, or may hold some.
bool LeadsToNumbers(const FieldDescriptor& field) {
  return field.cpp_type() != FieldDescriptor::CPPTYPE_STRING &&
         field.cpp_type() != FieldDescriptor::CPPTYPE_ENUM &&
         field.cpp_type() != FieldDescriptor::CPPTYPE_BOOL;
}

std::vector<std::string_view> FieldChoices(const Message& message) {
  std::vector<std::string_view> names;
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor& field = *message.GetDescriptor()->field(i);
    if (LeadsToNumbers(field)) names.emplace_back(field.name());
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

// Follows a key down from the catalog, one word at a time.
class KeyReader {
 public:
  KeyReader(const v1::Catalog& catalog, absl::string_view key)
      : catalog_(catalog),
        words_(absl::StrSplit(absl::StrReplaceAll(key, {{"[", ".["}}), '.')) {}

  absl::StatusOr<Path> Read() && {
    if (absl::Status status = Enter(Node(catalog_)); !status.ok())
      return status;
    return std::move(path_);
  }

 private:
  absl::Status Enter(const Node& at) {
    if (absl::Status status = ReadField(at); !status.ok()) return status;
    if (path_.back().field->is_repeated()) {
      if (absl::Status status = ReadElement(at); !status.ok()) return status;
    }
    if (path_.back().field->message_type() != nullptr) {
      return Enter(at.Child(path_.back()));
    }
    return AtEnd() ? absl::OkStatus()
                   : Error("is a number, so the key must end there");
  }

  absl::Status ReadField(const Node& at) {
    const std::vector<std::string_view> choices = FieldChoices(at.message());
    if (AtEnd()) return Unfinished(ListChoices(choices));
    const std::string& word = words_[next_++];
    const FieldDescriptor* field =
        at.message().GetDescriptor()->FindFieldByName(word);
    if (field == nullptr) {
      return Error(absl::StrCat("has no field ", text::Quote(word),
                                text::DidYouMean(word, choices)));
    }
    if (!LeadsToNumbers(*field)) {
      path_.push_back({field});
      return Error("is not a number");
    }
    // Setting one member of a oneof would silently drop another.
    if (const auto* oneof = field->real_containing_oneof()) {
      const auto* held =
          at.reflection().GetOneofFieldDescriptor(at.message(), oneof);
      if (held != nullptr && held != field) {
        return Error(absl::StrCat("has ", held->name(), ", not ", word));
      }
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
    if (const auto id = std::ranges::find(ids, word); id != ids.end()) {
      step.index = static_cast<int>(id - ids.begin());
      return absl::OkStatus();
    }
    absl::string_view digits = word;
    if (absl::EndsWith(digits, "]") && absl::ConsumePrefix(&digits, "[")) {
      digits.remove_suffix(1);
    }
    int index = 0;
    const bool is_position = absl::SimpleAtoi(digits, &index);
    if (is_position && index >= 0 && index < size) {
      step.index = index;
      return absl::OkStatus();
    }
    return Error(absl::StrCat("has no ", text::Quote(word),
                              is_position || ids.empty()
                                  ? "; give " + positions
                                  : text::DidYouMean(word, ids)));
  }

  bool AtEnd() const { return next_ == words_.size(); }

  absl::Status Unfinished(const std::string& choices) const {
    return Error("is not a number; go on with " + choices);
  }

  // The subject of `predicate` is the part of the key that has been read.
  absl::Status Error(const std::string& predicate) const {
    return absl::InvalidArgumentError(absl::StrCat(
        path_.empty() ? "the catalog" : Key(catalog_, path_), " ", predicate));
  }

  const v1::Catalog& catalog_;
  const std::vector<std::string> words_;
  size_t next_ = 0;
  Path path_;
};

// The message that holds the last step of `path`, made where it is absent.
Message& MutableParent(Message& root, const Path& path) {
  Message* message = &root;
  for (const auto& [field, index] :
       absl::MakeSpan(path).first(path.size() - 1)) {
    const auto& reflection = *message->GetReflection();
    message = index == Step::kWhole
                  ? reflection.MutableMessage(message, field)
                  : reflection.MutableRepeatedMessage(message, field, index);
  }
  return *message;
}

template <typename Number>
using Setter = void (google::protobuf::Reflection::*)(Message*,
                                                      const FieldDescriptor*,
                                                      Number) const;

template <typename Number>
absl::Status Store(const std::string& value, const Path& path, Message& root,
                   Setter<Number> set) {
  Number number = 0;
  if constexpr (std::is_integral_v<Number>) {
    if (!absl::SimpleAtoi(value, &number)) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "%s: must be a whole number that fits %s, not %s", Key(root, path),
          path.back().field->type_name(), text::Quote(value)));
    }
  } else {
    double parsed = 0;
    const bool is_number = absl::SimpleAtod(value, &parsed);
    number = static_cast<Number>(parsed);
    if (!is_number || !std::isfinite(number)) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "%s: must be a number, not %s", Key(root, path), text::Quote(value)));
    }
  }
  Message& parent = MutableParent(root, path);
  const auto& reflection = *parent.GetReflection();
  if (const auto& [field, index] = path.back(); index == Step::kWhole) {
    (reflection.*set)(&parent, field, number);
  } else {
    reflection.GetMutableRepeatedFieldRef<Number>(&parent, field)
        .Set(index, number);
  }
  return absl::OkStatus();
}

absl::Status Store(const std::string& value, const Path& path, Message& root) {
  using ::google::protobuf::Reflection;
  switch (path.back().field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return Store(value, path, root, &Reflection::SetInt32);
    case FieldDescriptor::CPPTYPE_INT64:
      return Store(value, path, root, &Reflection::SetInt64);
    case FieldDescriptor::CPPTYPE_UINT32:
      return Store(value, path, root, &Reflection::SetUInt32);
    case FieldDescriptor::CPPTYPE_UINT64:
      return Store(value, path, root, &Reflection::SetUInt64);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return Store(value, path, root, &Reflection::SetFloat);
    default:
      return Store(value, path, root, &Reflection::SetDouble);
  }
}

}  // namespace

absl::StatusOr<Path> Set(const std::string& setting, v1::Catalog& catalog) {
  const size_t equals = setting.find('=');
  if (equals == std::string::npos) {
    return absl::InvalidArgumentError(absl::StrCat(
        text::Quote(setting),
        " is not KEY=VALUE, such as units.der_freischutz.attack=140"));
  }
  const std::string key = setting.substr(0, equals);
  absl::StatusOr<Path> path =
      KeyReader(catalog, absl::StripAsciiWhitespace(key)).Read();
  if (!path.ok()) return path;
  absl::Status stored = Store(setting.substr(equals + 1), *path, catalog);
  if (!stored.ok()) return stored;
  return path;
}

}  // namespace lanesim::catalog
