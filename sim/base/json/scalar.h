// Stores one JSON scalar in a field, by the rules of proto3 JSON. Thread-safe.

#ifndef LANESIM_SIM_BASE_JSON_SCALAR_H_
#define LANESIM_SIM_BASE_JSON_SCALAR_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"

namespace lanesim::json {

struct JsonScalar {
  enum class Kind : uint8_t { kNull, kBool, kNumber, kString };

  Kind kind = Kind::kNull;
  // The value as written, but a string has no quotes and is unescaped.
  std::string_view text;
};

// Sets `field` of `message`, or appends to it when it is repeated. An error is
// InvalidArgument, and gives the cause without the place.
absl::Status StoreScalar(const JsonScalar& value,
                         const google::protobuf::FieldDescriptor& field,
                         google::protobuf::Message& message);

// Describes `value` for an error message, as in `the text "x"` or `12`.
std::string DescribeScalar(const JsonScalar& value);

// Describes what `field` takes for an error message, as in `a whole number`.
std::string DescribeType(const google::protobuf::FieldDescriptor& field);

}  // namespace lanesim::json

#endif  // LANESIM_SIM_BASE_JSON_SCALAR_H_
