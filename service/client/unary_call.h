// Makes a call that has one response, and retries it as a batch's streams are.

#ifndef LANESIM_SERVICE_CLIENT_UNARY_CALL_H_
#define LANESIM_SERVICE_CLIENT_UNARY_CALL_H_

#include <chrono>
#include <optional>

#include "absl/status/status.h"
#include "google/protobuf/message_lite.h"
#include "service/client/stream_transport.h"

namespace lanesim::client {

// Sends `request` until a server answers it, or until RetryPolicy gives up.
// `give_up_after` counts only the waits between the tries, since one try may
// rightly take any time. The errors are those of DispatchBatch.
absl::Status CallUnary(StreamTransport& transport,
                       const google::protobuf::MessageLite& request,
                       google::protobuf::MessageLite& response,
                       std::optional<std::chrono::milliseconds> give_up_after);

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_UNARY_CALL_H_
