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

#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "sim/base/json/message_builder.h"
#include "sim/base/text/position.h"

namespace lanesim::json {

// Replaces `out` by the object in `json`, which errors call `name`. They are
// InvalidArgument, or the code that `guard` gave, and leave `out` half filled.
// Asking for `positions` makes it several times slower.
absl::Status ReadJson(std::string_view json, std::string_view name,
                      google::protobuf::Message& out,
                      text::PositionsByPath* positions = nullptr,
                      const ListSizeCheck& guard = nullptr);

// The same for a text that holds only `list`, a repeated message field of
// `out`, in any of three forms: {"LIST": [...]}, a bare array, or objects that
// follow one another, usually one a line. Paths start with the list's name in
// all three.
absl::Status ReadJsonList(std::string_view json, std::string_view name,
                          const google::protobuf::FieldDescriptor& list,
                          google::protobuf::Message& out,
                          const ListSizeCheck& guard = nullptr);

// Where `path`, or else the nearest field that encloses it, stands in a text
// that was read into a message like `prototype`: by ReadJson, or with `list` by
// ReadJsonList. It reads the text again, so that only an error pays for it.
std::optional<text::Position> LocateInJson(
    std::string_view json, std::string_view path,
    const google::protobuf::Message& prototype,
    const google::protobuf::FieldDescriptor* list = nullptr);

}  // namespace lanesim::json

#endif  // LANESIM_SIM_BASE_JSON_JSON_READER_H_
