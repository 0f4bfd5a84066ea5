// Turns messages into the JSON that `--json` prints: proto3 JSON on one line,
// with snake_case names. Strings must be UTF-8.

#ifndef LANESIM_SERVICE_CLI_PRINT_MESSAGE_JSON_H_
#define LANESIM_SERVICE_CLI_PRINT_MESSAGE_JSON_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "google/protobuf/struct.pb.h"
#include "service/cli/io/streams.h"

namespace lanesim::cli {

// Returns the JSON without a newline. Defaults are included, except where being
// set has a meaning (a message, an `optional`, a member of a oneof), so that
// reading the JSON gives back an equal message.
std::string MessageJson(const google::protobuf::Message& message);

// Leaves the defaults out, which suits a file of many messages.
std::string JsonWithoutDefaults(const google::protobuf::Message& message);

// Produces MessageJson and a newline, without holding the text in memory.
// `message` must outlive the result.
OutputContent JsonLine(const google::protobuf::Message& message);

// Writes JsonLine to standard output.
absl::Status PrintJson(const google::protobuf::Message& message);

// Converts a count for a field of cli_output.proto. Such a field is a double,
// so that it is printed as a number and not as a string.
inline double JsonCount(int64_t count) { return static_cast<double>(count); }

google::protobuf::Value NumberOrNull(std::optional<double> number);

// Rounds to this many significant decimal digits.
double RoundToDigits(double value, int digits);

// Returns `text` as a JSON string, with its quotes.
std::string JsonString(const std::string& text);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_MESSAGE_JSON_H_
