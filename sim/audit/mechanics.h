// Names the mechanics, which are the features that abilities can use, such as
// "trigger.timer" and "modifier.defense". They are derived from the schema, so
// a new field or enum value is a new mechanic. All functions are thread-safe.

#ifndef LANESIM_SIM_AUDIT_MECHANICS_H_
#define LANESIM_SIM_AUDIT_MECHANICS_H_

#include <set>
#include <string>

#include "google/protobuf/message.h"

namespace lanesim::audit {

std::set<std::string> AllMechanics();

// Returns the mechanics that `message` uses. It may be an entry of a catalog,
// or any message within one.
std::set<std::string> MechanicsOf(const google::protobuf::Message& message);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_MECHANICS_H_
