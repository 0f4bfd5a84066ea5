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

// Replaces `out` by the object in `json`. Errors call the input `name`, carry a
// text::FieldFault, and leave `out` half filled. Their code is InvalidArgument,
// or the one that `size_check` gave. Asking for `positions` makes reading
// several times slower.
absl::Status ReadJson(std::string_view json, std::string_view name,
                      google::protobuf::Message& out,
                      text::PositionsByPath* positions = nullptr,
                      const ListSizeCheck& size_check = nullptr);

// Reads a text that holds only `list`, a repeated message field of `out`. The
// text may be {"LIST": [...]}, a bare array, or objects that follow one
// another, usually one to a line. In all three forms, the paths in errors start
// with the list's name.
absl::Status ReadJsonList(std::string_view json, std::string_view name,
                          const google::protobuf::FieldDescriptor& list,
                          google::protobuf::Message& out,
                          const ListSizeCheck& size_check = nullptr);

// Returns the position in `json` of the field `path`, or else of the nearest
// field that encloses it. `prototype` has the type that the text was read into,
// and `list` is given if ReadJsonList read it. The text is parsed again, so
// that only an error pays for positions.
std::optional<text::Position> LocateInJson(
    std::string_view json, std::string_view path,
    const google::protobuf::Message& prototype,
    const google::protobuf::FieldDescriptor* list = nullptr);

}  // namespace lanesim::json

#endif  // LANESIM_SIM_BASE_JSON_JSON_READER_H_
