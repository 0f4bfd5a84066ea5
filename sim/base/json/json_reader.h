// Reads proto3 JSON into a message, with errors that a person can act on:
//
//   request.json:3:14: decks[0].front[1]: unknown field "star"; did you mean
//   "stars"?
//
// Protobuf's own reader gives no line or column, and is many times slower. This
// one also takes comments and trailing commas, and refuses a key that appears
// twice. It does not know maps or the special forms of the well-known types.
// All functions are thread-safe.

#ifndef LANESIM_SIM_BASE_JSON_JSON_READER_H_
#define LANESIM_SIM_BASE_JSON_JSON_READER_H_

#include <functional>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "sim/base/json/message_builder.h"
#include "sim/base/json/scalar.h"
#include "sim/base/text/position.h"

namespace lanesim::json {

// Replaces `out` by the object in `json`. Errors call the input `name`, carry a
// text::FieldFault, and leave `out` half filled. Their code is InvalidArgument,
// or the one that `size_check` gave. Asking for `positions` makes reading
// several times slower.
absl::Status ReadJson(std::string_view json, std::string_view name,
                      google::protobuf::Message& out,
                      text::PositionsByPath* positions = nullptr,
                      const ListSizeCheck& size_check = nullptr);

// Lets a caller read JSON that does not match its message exactly. Each hook is
// optional, and an error from one stops the reading.
struct ReadHooks {
  // Is called for a key that names no field of `type`, and returns OK to pass
  // over it. `value` is the rest of the text, from the key's value on.
  std::function<absl::Status(const google::protobuf::Descriptor& type,
                             std::string_view key, std::string_view value)>
      on_unknown_key = nullptr;
  // Is called before `value` is stored in `field`, and may change it.
  std::function<absl::Status(const google::protobuf::FieldDescriptor& field,
                             JsonScalar& value)>
      on_scalar = nullptr;
  // Returns whether to pass over a field's value, and leave the field unset.
  std::function<bool(const google::protobuf::FieldDescriptor& field)> skips =
      nullptr;
  ListSizeCheck size_check = nullptr;
};

// Works like ReadJson, but under `hooks`.
absl::Status ReadJsonWith(const ReadHooks& hooks, std::string_view json,
                          std::string_view name,
                          google::protobuf::Message& out);

// Returns the position in `json` of the field `path`, or else of the nearest
// field that encloses it. `prototype` and `hooks` are the type and the hooks
// with which the text was read. It is parsed again, so that only an error pays
// for positions.
std::optional<text::Position> LocateInJson(
    std::string_view json, std::string_view path,
    const google::protobuf::Message& prototype, const ReadHooks& hooks = {});

}  // namespace lanesim::json

#endif  // LANESIM_SIM_BASE_JSON_JSON_READER_H_
