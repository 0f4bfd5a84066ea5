#include "sim/base/wire/unknown_fields.h"

#include <memory>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "google/protobuf/unknown_field_set.h"
#include "sim/base/fiber/pause.h"

namespace lanesim::wire {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

// Searches the messages of one type. A request has up to a million messages of
// a few types, so each type's fields are listed only once.
class UnknownFieldFinder {
 public:
  explicit UnknownFieldFinder(const Message& example)
      : reflection_(*example.GetReflection()) {
    const google::protobuf::Descriptor& type = *example.GetDescriptor();
    for (int i = 0; i < type.field_count(); ++i) {
      if (type.field(i)->message_type() != nullptr)
        children_.push_back({type.field(i)});
    }
  }

  std::optional<UnknownField> Find(const Message& message,
                                   fiber::PauseCounter& pause) {
    pause.Step();
    if (!reflection_.GetUnknownFields(message).empty())
      return FindOwnUnknownField(message);
    for (auto& [field, finder] : children_) {
      const bool list = field->is_repeated();
      const int size = list ? reflection_.FieldSize(message, field)
                            : int{reflection_.HasField(message, field)};
      for (int i = 0; i < size && !fiber::StopRequested(); ++i) {
        const Message& child =
            list ? reflection_.GetRepeatedMessage(message, field, i)
                 : reflection_.GetMessage(message, field);
        if (!finder) finder = std::make_unique<UnknownFieldFinder>(child);
        if (std::optional<UnknownField> found = finder->Find(child, pause)) {
          found->path =
              absl::StrCat(field->name(), list ? absl::StrCat("[", i, "]") : "",
                           found->path.empty() ? "" : ".", found->path);
          return found;
        }
      }
    }
    return std::nullopt;
  }

 private:
  // Pairs a field that holds messages with their finder, which is made when the
  // first of them is met.
  struct MessageField {
    const FieldDescriptor* field;
    std::unique_ptr<UnknownFieldFinder> finder;
  };

  const google::protobuf::Reflection& reflection_;
  std::vector<MessageField> children_;
};

}  // namespace

std::optional<UnknownField> FindOwnUnknownField(const Message& message) {
  const auto& unknown = message.GetReflection()->GetUnknownFields(message);
  if (unknown.empty()) return std::nullopt;
  return UnknownField{
      .type_name = std::string(message.GetDescriptor()->full_name()),
      .description =
          absl::StrCat("unknown field number ", unknown.field(0).number())};
}

std::optional<UnknownField> FindUnknownField(const Message& message) {
  fiber::PauseCounter pause(256);
  return UnknownFieldFinder(message).Find(message, pause);
}

}  // namespace lanesim::wire
