#include "tests/support/shrink.h"

#include <memory>
#include <vector>

namespace lanesim::support {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Removes the field, or its element `index`, unless that ends the failure.
bool TryRemoving(Message& message, const FieldDescriptor* field, int index,
                 const std::function<bool()>& still_fails) {
  const auto& reflection = *message.GetReflection();
  const std::unique_ptr<Message> before(message.New());
  before->CopyFrom(message);
  if (field->is_repeated()) {
    for (int i = index + 1; i < reflection.FieldSize(message, field); ++i) {
      reflection.SwapElements(&message, field, i - 1, i);
    }
    reflection.RemoveLast(&message, field);
  } else {
    reflection.ClearField(&message, field);
  }
  if (still_fails()) return true;
  message.CopyFrom(*before);
  return false;
}

}  // namespace

bool Shrink(Message& message, const std::function<bool()>& still_fails) {
  const auto& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  bool shrunk = false;
  for (const FieldDescriptor* field : fields) {
    const bool list = field->is_repeated();
    for (int i = list ? reflection.FieldSize(message, field) - 1 : 0; i >= 0;
         --i) {
      if (TryRemoving(message, field, i, still_fails)) {
        shrunk = true;
      } else if (field->message_type() != nullptr) {
        shrunk |=
            Shrink(list ? *reflection.MutableRepeatedMessage(&message, field, i)
                        : *reflection.MutableMessage(&message, field),
                   still_fails);
      }
    }
  }
  return shrunk;
}

}  // namespace lanesim::support
