// Addresses the values inside a catalog message by their paths.
//
// These functions use reflection, so they also work for fields that the schema
// gains later. All that only read a message are thread-safe.

#ifndef LANESIM_SIM_CATALOG_PATH_H_
#define LANESIM_SIM_CATALOG_PATH_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"

namespace lanesim::catalog {

// A step names a field, or one element of a list.
struct Step {
  static constexpr int kWhole = -1;

  const google::protobuf::FieldDescriptor* field = nullptr;
  int index = kWhole;

  friend bool operator==(const Step&, const Step&) = default;
};

// A path starts at the catalog. Every step but the last leads to a message.
using Path = std::vector<Step>;

// A message together with its path. A node must not outlive its parent node.
class Node {
 public:
  explicit Node(const google::protobuf::Message& root) : message_(root) {}

  const google::protobuf::Message& message() const { return message_; }
  const google::protobuf::Reflection& reflection() const {
    return *message_.GetReflection();
  }
  // Returns the field of this name, or null if the message's type has none.
  const google::protobuf::FieldDescriptor* Field(const char* name) const;
  // Returns the fields that are not at their defaults.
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

// Returns whether `message` has the element that `step` names, or has the field
// at something other than its default.
bool HasValueAt(const google::protobuf::Message& message, Step step);

// Returns the message that `step` leads to, which is empty for an unset field.
const google::protobuf::Message& MessageAt(
    const google::protobuf::Message& parent, Step step);

// Returns the message that holds the last step of `path`. The path must not be
// empty.
const google::protobuf::Message& Parent(const google::protobuf::Message& root,
                                        const Path& path);
// Returns the same message as Parent, creating any unset field on the way.
google::protobuf::Message& MutableParent(google::protobuf::Message& root,
                                         const Path& path);

// These read and write an int32 field, or an element of a list of them.
int32_t NumberAt(const google::protobuf::Message& parent, Step step);
int32_t NumberAt(const google::protobuf::Message& root, const Path& path);
void SetNumberAt(google::protobuf::Message& root, const Path& path,
                 int32_t number);

// Calls `visit` with the path of every int32 under `root` that is set.
void ForEachNumber(const google::protobuf::Message& root,
                   absl::FunctionRef<void(const Path&)> visit);

// Returns whether `field` is a list whose elements have ids.
bool HasIds(const google::protobuf::FieldDescriptor& field);

// Returns the ids of the elements of `list`, or none if they have no such
// field.
std::vector<std::string_view> ElementIds(
    const google::protobuf::Message& message,
    const google::protobuf::FieldDescriptor& list);

// Returns `path` as people write it: `units.scarecrow.abilities.sap.effects.0`.
// An element whose id is malformed, very long or repeated shows as `units[7]`.
std::string FormatKey(const google::protobuf::Message& root, const Path& path);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_PATH_H_
