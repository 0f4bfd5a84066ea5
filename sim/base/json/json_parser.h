// JSON's syntax, with comments and trailing commas: RapidJSON's iterative
// parser, with the offset of each token and plain words for each mistake.

#ifndef LANESIM_SIM_BASE_JSON_JSON_PARSER_H_
#define LANESIM_SIM_BASE_JSON_JSON_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"

namespace lanesim::json {

struct JsonToken {
  enum class Kind : uint8_t {
    kStartObject,
    kKey,
    kEndObject,
    kStartArray,
    kEndArray,
    kNull,
    kBool,
    kNumber,
    kString,
  };

  Kind kind = Kind::kNull;
  // Of a key or a scalar, with a string's escapes undone. It is valid during
  // the call only.
  std::string_view text;
  // Where the token begins.
  size_t offset = 0;
};

struct JsonSyntaxError {
  size_t offset = 0;
  std::string cause;
};

enum class JsonValueCount : uint8_t { kOne, kAnyNumber };

// Hands the tokens of `json` to `visit` until that returns false, which is not
// an error. Thread-safe.
std::optional<JsonSyntaxError> ParseJson(
    std::string_view json, JsonValueCount values,
    absl::FunctionRef<bool(const JsonToken&)> visit);

}  // namespace lanesim::json

#endif  // LANESIM_SIM_BASE_JSON_JSON_PARSER_H_
