// Splits JSON into tokens, and allows comments and trailing commas. It wraps
// RapidJSON's iterative parser, to add each token's offset and a plain
// explanation of each syntax error.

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
  // The text of a key or a scalar, with a string's escapes decoded. It is valid
  // only during the call that receives the token.
  std::string_view text;
  // The token begins at this byte of the input.
  size_t offset = 0;
};

struct JsonSyntaxError {
  size_t offset = 0;
  std::string cause;
};

// Says how many top-level values the input may hold.
enum class JsonValueCount : uint8_t { kOne, kAnyNumber };

// Passes each token of `json` to `visit`, and returns the first syntax error.
// `visit` may return false to stop early, which is not an error. Thread-safe.
std::optional<JsonSyntaxError> ParseJson(
    std::string_view json, JsonValueCount values,
    absl::FunctionRef<bool(const JsonToken&)> visit);

}  // namespace lanesim::json

#endif  // LANESIM_SIM_BASE_JSON_JSON_PARSER_H_
