// Finds where two messages first differ, by reflection. Thread-safe.

#ifndef LANESIM_SIM_REPLAY_DIFFERENCE_H_
#define LANESIM_SIM_REPLAY_DIFFERENCE_H_

#include <optional>
#include <string>

#include "google/protobuf/message.h"

namespace lanesim::replay {

struct FieldDifference {
  // From the messages down, such as ".units[2].hp".
  std::string path;
  // The two values as short lines that are safe to print, or "absent".
  std::string left;
  std::string right;
};

// The messages are of one type, which does not contain itself. Outside a list
// or a oneof, an empty message is the same as none. Unknown fields count by
// their presence only.
std::optional<FieldDifference> FirstDifference(
    const google::protobuf::Message& left,
    const google::protobuf::Message& right);

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_DIFFERENCE_H_
