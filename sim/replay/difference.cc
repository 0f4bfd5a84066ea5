#include "sim/replay/difference.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/unknown_field_set.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/text/quote.h"
#include "sim/base/wire/unknown_fields.h"

namespace lanesim::replay {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

constexpr char kAbsent[] = "absent";

// A field of a message, or with an index an element of a list.
struct FieldValue {
  bool exists() const {
    const auto& reflection = *parent.GetReflection();
    if (index >= 0) return index < reflection.FieldSize(parent, &field);
    return field.containing_oneof() == nullptr ||
           reflection.HasField(parent, &field);
  }

  const Message& message() const {
    const auto& reflection = *parent.GetReflection();
    return index < 0 ? reflection.GetMessage(parent, &field)
                     : reflection.GetRepeatedMessage(parent, &field, index);
  }

  std::string Text() const {
    if (!exists()) return kAbsent;
    google::protobuf::TextFormat::Printer printer;
    printer.SetSingleLineMode(true);
    printer.SetUseUtf8StringEscaping(true);
    std::string text;
    printer.PrintFieldValueToString(parent, &field, index, &text);
    return field.message_type() == nullptr ? text : "{ " + text + "}";
  }

  const Message& parent;
  const FieldDescriptor& field;
  int index;
};

std::optional<FieldDifference> CompareValues(const FieldValue& left,
                                             const FieldValue& right) {
  if (left.field.message_type() != nullptr && left.exists() && right.exists())
    return FirstDifference(left.message(), right.message());
  const std::string left_text = left.Text();
  const std::string right_text = right.Text();
  if (left_text == right_text) return std::nullopt;
  return FieldDifference{"", text::Escape(left_text), text::Escape(right_text)};
}

std::optional<FieldDifference> CompareFields(const Message& left,
                                             const Message& right,
                                             const FieldDescriptor& field) {
  const auto& reflection = *left.GetReflection();
  const int first = field.is_repeated() ? 0 : -1;
  const int end = field.is_repeated()
                      ? std::max(reflection.FieldSize(left, &field),
                                 reflection.FieldSize(right, &field))
                      : 0;
  for (int index = first; index < end; ++index) {
    fiber::MayPause();
    if (auto found =
            CompareValues({left, field, index}, {right, field, index})) {
      found->path = absl::StrCat(".", field.name(),
                                 index < 0 ? "" : absl::StrCat("[", index, "]"),
                                 found->path);
      return found;
    }
  }
  return std::nullopt;
}

std::string FirstUnknownField(const Message& message) {
  const auto unknown = wire::FindOwnUnknownField(message);
  return unknown.has_value() ? unknown->description : kAbsent;
}

}  // namespace

std::optional<FieldDifference> FirstDifference(const Message& left,
                                               const Message& right) {
  // Comparing bytes is many times quicker than reflection, which is then left
  // to walk only one path.
  if (left.SerializeAsString() == right.SerializeAsString())
    return std::nullopt;
  const google::protobuf::Descriptor& type = *left.GetDescriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    if (auto found = CompareFields(left, right, *type.field(i))) return found;
  }
  FieldDifference unknown = {"", FirstUnknownField(left),
                             FirstUnknownField(right)};
  if (unknown.left == unknown.right) return std::nullopt;
  return unknown;
}

}  // namespace lanesim::replay
