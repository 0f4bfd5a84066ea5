// Fills a message from the events of a JSON parser, and knows the path of the
// field that it has reached. Not thread-safe.

#ifndef LANESIM_SIM_BASE_JSON_MESSAGE_BUILDER_H_
#define LANESIM_SIM_BASE_JSON_MESSAGE_BUILDER_H_

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "sim/base/json/scalar.h"

namespace lanesim::json {

// This is called before a list grows to `size` elements. An error stops the
// reading, so that input past a limit is refused before it fills the memory.
using ListSizeCheck = std::function<absl::Status(
    const google::protobuf::FieldDescriptor& list, int size)>;

// The events must be those of well-formed JSON, and none may follow an error.
// An error's message holds only the cause, and Path() then gives its place.
class MessageBuilder {
 public:
  // `root` must outlive the builder.
  MessageBuilder(google::protobuf::Message& root, ListSizeCheck size_check)
      : root_(root), size_check_(std::move(size_check)) {}

  absl::Status StartObject();
  // A key that names no field is no error here, but leaves field() null. The
  // caller must then stop, or leave out the events of the key's value.
  absl::Status Key(std::string_view key);
  void EndObject();
  absl::Status StartArray();
  void EndArray() { objects_.back().in_list = false; }
  absl::Status Value(const JsonScalar& value);

  // Returns the type of the innermost open object, of which there must be one.
  const google::protobuf::Descriptor& type() const {
    return *objects_.back().message->GetDescriptor();
  }
  // Returns the field that the last key of that object named, or else null.
  const google::protobuf::FieldDescriptor* field() const {
    return objects_.empty() ? nullptr : objects_.back().field;
  }

  // Returns the path that the last event was about, such as "decks[2].front".
  // The root's path is empty.
  std::string Path() const;

 private:
  using Field = google::protobuf::FieldDescriptor;

  // Holds the state of an object whose closing brace has not come yet.
  struct OpenObject {
    google::protobuf::Message* message = nullptr;
    // The object's last key named this field.
    const Field* field = nullptr;
    // Whether that field's array is open, and its number of elements so far.
    bool in_list = false;
    int size = 0;
    // The object's keys begin at this index of `keys_`.
    int first_key = 0;
  };

  // Checks the list's size limit, or the oneof, before a value is stored.
  absl::Status CheckNextValue();
  // Returns whether the last key names a repeated field whose "[" is missing.
  bool AwaitsList() const;

  google::protobuf::Message& root_;
  ListSizeCheck size_check_;
  std::vector<OpenObject> objects_;
  // This holds the keys of all open objects, to find one that appears twice.
  std::vector<const Field*> keys_;
};

// Returns the names of a message's fields, as candidates for a suggestion.
std::vector<std::string_view> FieldNames(
    const google::protobuf::Descriptor& type);

// Returns the error for a key that names no field of `type`, with a suggestion.
absl::Status UnknownField(const google::protobuf::Descriptor& type,
                          std::string_view key);

}  // namespace lanesim::json

#endif  // LANESIM_SIM_BASE_JSON_MESSAGE_BUILDER_H_
