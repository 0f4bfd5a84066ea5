#include "sim/catalog/path.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "sim/catalog/ids.h"

namespace lanesim::catalog {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

constexpr size_t kLongestIdInKey = 64;

const Message& MessageAt(const Message& parent, Step step) {
  const auto& reflection = *parent.GetReflection();
  return step.index == Step::kWhole
             ? reflection.GetMessage(parent, step.field)
             : reflection.GetRepeatedMessage(parent, step.field, step.index);
}

std::string ElementKey(const Message& parent, Step step) {
  const std::vector<std::string_view> ids = ElementIds(parent, *step.field);
  if (ids.empty()) return absl::StrCat(".", step.index);
  const std::string_view id = ids[step.index];
  const bool names_it = IsWellFormedId(id) && id.size() <= kLongestIdInKey &&
                        std::ranges::find(ids, id) - ids.begin() == step.index;
  return names_it ? absl::StrFormat(".%s", id)
                  : absl::StrCat("[", step.index, "]");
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

std::vector<std::string_view> ElementIds(const Message& message,
                                         const FieldDescriptor& list) {
  if (list.message_type() == nullptr) return {};
  const FieldDescriptor* id = list.message_type()->FindFieldByName("id");
  if (id == nullptr) return {};
  std::vector<std::string_view> ids;
  const int size = message.GetReflection()->FieldSize(message, &list);
  ids.reserve(size);
  for (int i = 0; i < size; ++i) {
    const Message& element = MessageAt(message, {&list, i});
    // A plain string field is returned in place, and needs no scratch space.
    ids.emplace_back(
        element.GetReflection()->GetStringReference(element, id, nullptr));
  }
  return ids;
}

std::string Key(const Message& root, const Path& path) {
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
