// Reads the reason, the field and the value out of a failed call's rich status.

#ifndef LANESIM_SERVICE_CLIENT_STATUS_READER_H_
#define LANESIM_SERVICE_CLIENT_STATUS_READER_H_

#include <string_view>

#include "absl/status/status.h"

namespace lanesim::client {

// `details` is a serialized google.rpc.Status, or any other bytes. Returns
// `error` with the fault (text::FaultOf) of lanesim's ErrorInfo, if there is
// one.
absl::Status WithFaultInDetails(absl::Status error, std::string_view details);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STATUS_READER_H_
