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
  // Whether defaults are included, except where being set has a meaning.
  bool defaults = true;
  // The most that protobuf prints at once, in encoded bytes. The text does not
  // depend on it.
  size_t piece_bytes = 8 << 10;
};

// Passes `write` one line without its newline, in pieces: the same bytes as
// protobuf prints, with snake_case names. Strings must be UTF-8. Thread-safe.
void WriteJson(const google::protobuf::Message& message,
               const std::function<void(std::string_view)>& write,
               const JsonStyle& style = {});

}  // namespace lanesim::json

#endif  // LANESIM_SIM_BASE_JSON_JSON_WRITER_H_
