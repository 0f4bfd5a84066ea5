#include "sim/catalog/path.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "sim/catalog/ids.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

constexpr size_t kLongestIdInKey = 64;

// Returns the `id` field of the elements of `list`, or null if they have none.
const FieldDescriptor* IdField(const FieldDescriptor& list) {
  const auto* type = list.message_type();
  return type == nullptr ? nullptr : type->FindFieldByName("id");
}

const std::string& IdOf(const Message& element, const FieldDescriptor& id) {
  // A plain string field is returned in place, and needs no scratch space.
  return element.GetReflection()->GetStringReference(element, &id, nullptr);
}

std::string ElementKey(const Message& parent, Step step) {
  const FieldDescriptor* id_field = IdField(*step.field);
  if (id_field == nullptr) return absl::StrCat(".", step.index);
  const std::string& id = IdOf(MessageAt(parent, step), *id_field);
  bool names_it = id.size() <= kLongestIdInKey && IsWellFormedId(id);
  for (int i = 0; names_it && i < step.index; ++i)
    names_it = IdOf(MessageAt(parent, {step.field, i}), *id_field) != id;
  return names_it ? "." + id : absl::StrCat("[", step.index, "]");
}

}  // namespace

const FieldDescriptor* Node::Field(const char* name) const {
  return message_.GetDescriptor()->FindFieldByName(name);
}

std::vector<const FieldDescriptor*> Node::SetFields() const {
  std::vector<const FieldDescriptor*> fields;
  reflection().ListFields(message_, &fields);
  return fields;
}

Node Node::Child(Step step) const {
  return {MessageAt(message_, step), this, step};
}

Path Node::path() const {
  if (parent_ == nullptr) return {};
  Path path = parent_->path();
  path.push_back(step_);
  return path;
}

void Node::ForEach(absl::FunctionRef<void(const Node&)> visit) const {
  visit(*this);
  ForEachValue([&](Step step) {
    if (step.field->message_type() != nullptr) Child(step).ForEach(visit);
  });
}

void Node::ForEachValue(absl::FunctionRef<void(Step)> visit) const {
  for (const FieldDescriptor* field : SetFields()) {
    if (!field->is_repeated()) {
      visit({field});
      continue;
    }
    const int size = reflection().FieldSize(message_, field);
    for (int i = 0; i < size; ++i) visit({field, i});
  }
}

bool HasValueAt(const Message& message, Step step) {
  const auto& reflection = *message.GetReflection();
  return step.field->is_repeated() ? reflection.FieldSize(message, step.field) >
                                         std::max(step.index, 0)
                                   : reflection.HasField(message, step.field);
}

const Message& MessageAt(const Message& parent, Step step) {
  const auto& reflection = *parent.GetReflection();
  return step.index == Step::kWhole
             ? reflection.GetMessage(parent, step.field)
             : reflection.GetRepeatedMessage(parent, step.field, step.index);
}

const Message& Parent(const Message& root, const Path& path) {
  const Message* message = &root;
  for (size_t i = 0; i + 1 < path.size(); ++i)
    message = &MessageAt(*message, path[i]);
  return *message;
}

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

int32_t NumberAt(const Message& parent, Step step) {
  const auto& reflection = *parent.GetReflection();
  return step.index == Step::kWhole
             ? reflection.GetInt32(parent, step.field)
             : reflection.GetRepeatedInt32(parent, step.field, step.index);
}

int32_t NumberAt(const Message& root, const Path& path) {
  return NumberAt(Parent(root, path), path.back());
}

void SetNumberAt(Message& root, const Path& path, int32_t number) {
  const auto& [field, index] = path.back();
  Message& parent = MutableParent(root, path);
  if (index == Step::kWhole) {
    parent.GetReflection()->SetInt32(&parent, field, number);
  } else {
    parent.GetReflection()->SetRepeatedInt32(&parent, field, index, number);
  }
}

void ForEachNumber(const Message& root,
                   absl::FunctionRef<void(const Path&)> visit) {
  Node(root).ForEach([&](const Node& node) {
    node.ForEachValue([&](Step step) {
      if (step.field->cpp_type() != FieldDescriptor::CPPTYPE_INT32) return;
      Path path = node.path();
      path.push_back(step);
      visit(path);
    });
  });
}

bool HasIds(const FieldDescriptor& field) {
  return field.is_repeated() && IdField(field) != nullptr;
}

std::vector<std::string_view> ElementIds(const Message& message,
                                         const FieldDescriptor& list) {
  const FieldDescriptor* id = IdField(list);
  if (id == nullptr) return {};
  std::vector<std::string_view> ids;
  const int size = message.GetReflection()->FieldSize(message, &list);
  ids.reserve(size);
  for (int i = 0; i < size; ++i)
    ids.emplace_back(IdOf(MessageAt(message, {&list, i}), *id));
  return ids;
}

std::string FormatKey(const Message& root, const Path& path) {
  std::string key;
  const Message* message = &root;
  for (const Step& step : path) {
    absl::StrAppend(&key, key.empty() ? "" : ".", step.field->name());
    if (step.index != Step::kWhole) key += ElementKey(*message, step);
    if (&step != &path.back()) message = &MessageAt(*message, step);
  }
  return key;
}

}  // namespace lanesim::catalog
