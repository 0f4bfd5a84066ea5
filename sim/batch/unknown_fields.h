// Finds what a newer client sent and this program does not understand.

#ifndef LANESIM_SIM_BATCH_UNKNOWN_FIELDS_H_
#define LANESIM_SIM_BATCH_UNKNOWN_FIELDS_H_

#include "absl/status/status.h"
#include "google/protobuf/message.h"

namespace lanesim::batch {

// InvalidArgument, with the field's path, if `message` or one inside it holds a
// field that its schema lacks.
absl::Status CheckNoUnknownFields(const google::protobuf::Message& message);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_UNKNOWN_FIELDS_H_
