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

  // Returns 1 for an opening bracket, -1 for a closing one, and otherwise 0.
  int DepthChange() const {
    if (kind == Kind::kStartObject || kind == Kind::kStartArray) return 1;
    return kind == Kind::kEndObject || kind == Kind::kEndArray ? -1 : 0;
  }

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

// Passes each token of `json`, which must hold one value, to `visit`, and
// returns the first syntax error. `visit` may return false to stop early, which
// is not an error. Thread-safe.
std::optional<JsonSyntaxError> ParseJson(
    std::string_view json, absl::FunctionRef<bool(const JsonToken&)> visit);

}  // namespace lanesim::json

#endif  // LANESIM_SIM_BASE_JSON_JSON_PARSER_H_
