#include "sim/base/json/json_writer.h"

#include <memory>
#include <string>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/field_mask.pb.h"
#include "google/protobuf/util/field_mask_util.h"
#include "google/protobuf/util/json_util.h"
#include "sim/base/compat/protobuf.h"

namespace lanesim::json {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

// Both views point into the printed object to which the member belongs.
struct PrintedMember {
  std::string_view name;
  std::string_view value;
};

// Splits an object into its members. It must be as protobuf prints it, without
// spaces.
std::vector<PrintedMember> MembersOf(std::string_view json) {
  std::vector<PrintedMember> members;
  size_t start = 1;
  int depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (depth == 1 && (c == ',' || c == '}') && i > start) {
      const std::string_view member = json.substr(start, i - start);
      const size_t colon = member.find(':');
      members.push_back(
          {member.substr(1, colon - 2), member.substr(colon + 1)});
      start = i + 1;
    }
    if (c == '{' || c == '[') ++depth;
    if (c == '}' || c == ']') --depth;
  }
  return members;
}

// Maps and well-known types have special forms in JSON, so they are printed
// whole, like scalars.
bool HoldsMessages(const FieldDescriptor& field) {
  return field.message_type() != nullptr && !field.is_map() &&
         field.message_type()->well_known_type() ==
             google::protobuf::Descriptor::WELLKNOWNTYPE_UNSPECIFIED;
}

// Returns a copy of `message` in which each field of messages holds one empty
// message. Printing it gives the members in protobuf's order, and all the other
// values.
std::unique_ptr<Message> Outline(const Message& message) {
  const auto& reflection = *message.GetReflection();
  std::unique_ptr<Message> outline(message.New());
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  google::protobuf::FieldMask others;
  for (const FieldDescriptor* field : fields) {
    if (!HoldsMessages(*field)) {
      others.add_paths(field->name());
    } else if (field->is_repeated()) {
      reflection.AddMessage(outline.get(), field);
    } else {
      reflection.MutableMessage(outline.get(), field);
    }
  }
  google::protobuf::util::FieldMaskUtil::MergeMessageTo(message, others, {},
                                                        outline.get());
  return outline;
}

class PieceWriter {
 public:
  PieceWriter(const std::function<void(std::string_view)>& write,
              const JsonStyle& style)
      : write_(write), style_(style) {}

  void Write(const Message& message) const {
    if (message.ByteSizeLong() <= style_.piece_bytes) {
      write_(Printed(message));
      return;
    }
    const std::string outline = Printed(*Outline(message));
    std::string_view rest = outline;
    for (const auto& [name, value] : MembersOf(outline)) {
      const FieldDescriptor& field =
          *message.GetDescriptor()->FindFieldByName(std::string(name));
      if (!HoldsMessages(field)) continue;
      const auto before = static_cast<size_t>(value.data() - rest.data());
      write_(rest.substr(0, before));
      rest.remove_prefix(before + value.size());
      if (field.is_repeated()) {
        WriteList(message, field);
      } else {
        Write(message.GetReflection()->GetMessage(message, &field));
      }
    }
    write_(rest);
  }

 private:
  std::string Printed(const Message& message) const {
    std::string json;
    // Only an invalid well-known type or deep recursion can fail.
    static_cast<void>(google::protobuf::util::MessageToJsonString(
        message, &json, compat::SnakeCaseJson(style_.defaults)));
    return json;
  }

  // Small elements are printed together, since each call of protobuf's printer
  // first looks up every type that it meets.
  void WriteList(const Message& message, const FieldDescriptor& field) const {
    const auto& reflection = *message.GetReflection();
    const int size = reflection.FieldSize(message, &field);
    write_("[");
    for (int next = 0; next < size;) {
      if (next > 0) write_(",");
      const std::unique_ptr<Message> holder(message.New());
      const int first = next;
      for (size_t bytes = 0; next < size; ++next) {
        const Message& element =
            reflection.GetRepeatedMessage(message, &field, next);
        // An empty element has a tag and a length too.
        bytes += element.ByteSizeLong() + 2;
        if (bytes > style_.piece_bytes) break;
        reflection.AddMessage(holder.get(), &field)->CopyFrom(element);
      }
      if (next == first) {
        Write(reflection.GetRepeatedMessage(message, &field, next++));
      } else {
        WriteElements(*holder, field);
      }
    }
    write_("]");
  }

  void WriteElements(const Message& holder,
                     const FieldDescriptor& field) const {
    const std::string json = Printed(holder);
    for (const auto& [name, list] : MembersOf(json)) {
      if (name == field.name()) write_(list.substr(1, list.size() - 2));
    }
  }

  const std::function<void(std::string_view)>& write_;
  const JsonStyle& style_;
};

}  // namespace

void WriteJson(const Message& message,
               const std::function<void(std::string_view)>& write,
               const JsonStyle& style) {
  PieceWriter(write, style).Write(message);
}

}  // namespace lanesim::json
