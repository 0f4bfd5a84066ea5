// Finds the fields of a parsed message that its schema lacks. They usually mean
// that a newer program wrote it. All functions are thread-safe.

#ifndef LANESIM_SIM_BASE_WIRE_UNKNOWN_FIELDS_H_
#define LANESIM_SIM_BASE_WIRE_UNKNOWN_FIELDS_H_

#include <optional>
#include <string>

#include "google/protobuf/message.h"

namespace lanesim::wire {

struct UnknownField {
  // The field is in the message at this path, such as "decks[2].front[0]". The
  // path of the outermost message is empty.
  std::string path;
  // This is the full name of that message's type.
  std::string type_name;
  // The text for an error message, such as "unknown field number 99".
  std::string description;
};

// Returns the first unknown field of `message` itself, not of its submessages.
std::optional<UnknownField> FindOwnUnknownField(
    const google::protobuf::Message& message);

// Returns the first unknown field of `message` or of any message inside it. On
// a fiber it may pause, and it gives up once a stop is requested.
std::optional<UnknownField> FindUnknownField(
    const google::protobuf::Message& message);

}  // namespace lanesim::wire

#endif  // LANESIM_SIM_BASE_WIRE_UNKNOWN_FIELDS_H_
