// Finds where two messages first differ, by reflection. Any thread may call it.

#ifndef LANESIM_SIM_REPLAY_DIFFERENCE_H_
#define LANESIM_SIM_REPLAY_DIFFERENCE_H_

#include <optional>
#include <string>

#include "google/protobuf/message.h"

namespace lanesim::replay {

struct FieldDifference {
  // The path leads from the messages to the field, as in ".units[2].hp".
  std::string path;
  // Each value is a short line that is safe to print, or "absent".
  std::string left;
  std::string right;
};

// The messages must be of one type, which must not be recursive. Outside a list
// or a oneof, an empty submessage equals an absent one. Of a message's unknown
// fields, only the number of the first is compared.
std::optional<FieldDifference> FirstDifference(
    const google::protobuf::Message& left,
    const google::protobuf::Message& right);

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_DIFFERENCE_H_
