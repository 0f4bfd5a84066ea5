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

// Asked before a list grows to `size` elements. An error stops the reading, so
// that input past a limit is refused before it fills the memory.
using ListSizeCheck = std::function<absl::Status(
    const google::protobuf::FieldDescriptor& list, int size)>;

// The events must be those of well-formed JSON, and none may follow an error.
// An error gives the cause; Path() gives its place.
class MessageBuilder {
 public:
  // `root` must outlive the builder. With `only`, no other field of `root` is
  // known.
  MessageBuilder(google::protobuf::Message& root, ListSizeCheck guard,
                 const google::protobuf::FieldDescriptor* only = nullptr)
      : root_(root), guard_(std::move(guard)), only_(only) {}

  absl::Status StartObject();
  absl::Status Key(std::string_view key);
  void EndObject();
  absl::Status StartArray();
  void EndArray() { frames_.back().in_list = false; }
  absl::Status Value(const JsonScalar& value);

  // What the last event was about: "decks[2].front", or "" for the root.
  std::string Path() const;

 private:
  using Field = google::protobuf::FieldDescriptor;

  // An object that is open.
  struct Frame {
    google::protobuf::Message* message = nullptr;
    // The field of the last key.
    const Field* field = nullptr;
    // Whether that field's array is open, and its elements so far.
    bool in_list = false;
    int size = 0;
    // Where its keys begin in `keys_`.
    int first_key = 0;
  };

  // Checks that the last key can take one more value, which is not an array.
  absl::Status Admit();
  bool AwaitsList() const;
  absl::Status UnknownField(std::string_view key) const;

  google::protobuf::Message& root_;
  ListSizeCheck guard_;
  const Field* only_;
  std::vector<Frame> frames_;
  // The keys that the open objects have had.
  std::vector<const Field*> keys_;
};

// The names of a message's fields, to suggest from.
std::vector<std::string_view> FieldNames(
    const google::protobuf::Descriptor& type);

}  // namespace lanesim::json

#endif  // LANESIM_SIM_BASE_JSON_MESSAGE_BUILDER_H_
