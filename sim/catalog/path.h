// Places inside a catalog message, and the keys by which people name them.
//
// Everything here works by reflection, so it holds for any field that the
// schema gains. What only reads messages is thread-safe.

#ifndef LANESIM_SIM_CATALOG_PATH_H_
#define LANESIM_SIM_CATALOG_PATH_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"

namespace lanesim::catalog {

// A field, or one element of it when it is a list.
struct Step {
  static constexpr int kWhole = -1;

  const google::protobuf::FieldDescriptor* field = nullptr;
  int index = kWhole;

  friend bool operator==(const Step&, const Step&) = default;
};

// From the catalog down. Every step but the last leads to a message.
using Path = std::vector<Step>;

// A message that knows where it is. It must not outlive its parent.
class Node {
 public:
  explicit Node(const google::protobuf::Message& root) : message_(root) {}

  const google::protobuf::Message& message() const { return message_; }
  const google::protobuf::Reflection& reflection() const {
    return *message_.GetReflection();
  }
  // The schema must have a field of this name.
  const google::protobuf::FieldDescriptor* Field(const char* name) const;
  // Those that are not at their defaults.
  std::vector<const google::protobuf::FieldDescriptor*> SetFields() const;

  Node Child(Step step) const;
  Node Child(const char* field, int index = Step::kWhole) const {
    return Child({Field(field), index});
  }
  Path path() const;

  // Calls `visit` for this node and every message under it, parents first.
  void ForEach(absl::FunctionRef<void(const Node&)> visit) const;
  // Calls `visit` for each field that is set, and each element of a list.
  void ForEachValue(absl::FunctionRef<void(Step)> visit) const;

 private:
  Node(const google::protobuf::Message& message, const Node* parent, Step step)
      : message_(message), parent_(parent), step_(step) {}

  const google::protobuf::Message& message_;
  const Node* parent_ = nullptr;
  Step step_;
};

// Whether the message that `step` starts from has something there: an element,
// or a field that is not at its default.
bool HasValueAt(const google::protobuf::Message& message, Step step);

// The message that `step` leads to; an empty one for a field that is not set.
const google::protobuf::Message& MessageAt(
    const google::protobuf::Message& parent, Step step);

// The message that holds the last step of `path`, which must not be empty.
const google::protobuf::Message& Parent(const google::protobuf::Message& root,
                                        const Path& path);
// The same, made where it is absent.
google::protobuf::Message& MutableParent(google::protobuf::Message& root,
                                         const Path& path);

// Whether `field` is a list whose elements have ids.
bool HasIds(const google::protobuf::FieldDescriptor& field);

// The ids of the elements of `list`; none if its elements have no `id` field.
std::vector<std::string_view> ElementIds(
    const google::protobuf::Message& message,
    const google::protobuf::FieldDescriptor& list);

// The key for people: `units.scarecrow.abilities.sap.effects.0.status`. An
// element whose id is malformed, very long or taken shows as `units[7]`.
std::string FormatKey(const google::protobuf::Message& root, const Path& path);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_PATH_H_
