// Messages as the commands' --json prints them.

#ifndef LANESIM_SERVICE_CLI_PRINT_MESSAGE_JSON_H_
#define LANESIM_SERVICE_CLI_PRINT_MESSAGE_JSON_H_

#include <string>

#include "google/protobuf/message.h"
#include "service/cli/io/streams.h"

namespace lanesim::cli {

// One line of proto3 JSON, without its newline. Names are snake_case. Defaults
// are included, except where being set has a meaning (a message, an `optional`,
// a member of a oneof), so json::ReadJson gives back an equal message. Strings
// must be UTF-8. Thread-safe.
std::string MessageJson(const google::protobuf::Message& message);

// The same with its newline, without holding the text in memory. `message` must
// outlive the result.
OutputContent JsonLine(const google::protobuf::Message& message);

// MessageJson without the defaults, for a file of many messages.
std::string JsonWithoutDefaults(const google::protobuf::Message& message);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_MESSAGE_JSON_H_
