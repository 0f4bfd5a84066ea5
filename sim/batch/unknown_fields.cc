#include "sim/batch/unknown_fields.h"

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "google/protobuf/unknown_field_set.h"

namespace lanesim::batch {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// A message type and the fields in which it holds other messages. A request has
// up to a million messages of a few types, so each type is looked at once.
class MessageShape {
 public:
  explicit MessageShape(const Message& example)
      : reflection_(*example.GetReflection()) {
    const Descriptor& type = *example.GetDescriptor();
    for (int i = 0; i < type.field_count(); ++i) {
      if (type.field(i)->message_type() != nullptr) {
        children_.push_back({type.field(i)});
      }
    }
  }

  // The first unknown field, as a path from `message` that opens with "." or
  // ":".
  std::optional<std::string> FindUnknown(const Message& message) {
    if (const auto& unknown = reflection_.GetUnknownFields(message);
        !unknown.empty()) {
      return absl::StrCat(": unknown field number ", unknown.field(0).number(),
                          " in ", message.GetTypeName());
    }
    for (Child& child : children_) {
      const FieldDescriptor* field = child.field;
      if (field->is_repeated()) {
        for (int i = 0, size = reflection_.FieldSize(message, field); i < size;
             ++i) {
          if (auto found = child.FindUnknown(
                  reflection_.GetRepeatedMessage(message, field, i))) {
            return absl::StrCat(".", field->name(), "[", i, "]", *found);
          }
        }
      } else if (reflection_.HasField(message, field)) {
        if (auto found =
                child.FindUnknown(reflection_.GetMessage(message, field))) {
          return absl::StrCat(".", field->name(), *found);
        }
      }
    }
    return std::nullopt;
  }

 private:
  struct Child {
    std::optional<std::string> FindUnknown(const Message& message) {
      if (shape == nullptr) shape = std::make_unique<MessageShape>(message);
      return shape->FindUnknown(message);
    }

    const FieldDescriptor* field;
    std::unique_ptr<MessageShape> shape;
  };

  const Reflection& reflection_;
  std::vector<Child> children_;
};

}  // namespace

absl::Status CheckNoUnknownFields(const Message& message) {
  const std::optional<std::string> found =
      MessageShape(message).FindUnknown(message);
  if (!found) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      found->starts_with('.') ? found->substr(1) : "request" + *found,
      "; the caller's schema may be newer than this program's"));
}

}  // namespace lanesim::batch
