// Writes a message as proto3 JSON, in little memory however large it is.
// Protobuf's printer alone builds a tree of the whole message when it includes
// defaults, which takes about fifty times the bytes of the text.

#ifndef LANESIM_SIM_BASE_JSON_JSON_WRITER_H_
#define LANESIM_SIM_BASE_JSON_JSON_WRITER_H_

#include <cstddef>
#include <functional>
#include <string_view>

#include "google/protobuf/message.h"

namespace lanesim::json {

struct JsonStyle {
  // If true, fields with default values are printed too, except for unset
  // fields that track their presence.
  bool defaults = true;
  // Protobuf is given at most this many encoded bytes to print at once. The
  // output does not depend on it.
  size_t piece_bytes = 8 << 10;
};

// Prints `message` as one line without a newline, and passes that to `write` in
// pieces. The bytes are those that protobuf prints, with snake_case names.
// Strings must be UTF-8. Thread-safe.
void WriteJson(const google::protobuf::Message& message,
               const std::function<void(std::string_view)>& write,
               const JsonStyle& style = {});

}  // namespace lanesim::json

#endif  // LANESIM_SIM_BASE_JSON_JSON_WRITER_H_
