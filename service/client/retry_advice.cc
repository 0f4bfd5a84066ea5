#include <chrono>
#include <cstdint>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/string_view.h"
#include "grpcpp/client_context.h"
#include "grpcpp/support/status.h"
#include "service/client/retry_policy.h"
#include "service/net/trailers.h"

namespace lanesim::client {

RetryAdvice RetryAdviceOf(const grpc::Status& status,
                          const grpc::ClientContext& context) {
  const auto& trailers = context.GetServerTrailingMetadata();
  const auto hint = trailers.find(net::kRetryTrailer);
  int32_t wait_ms = 0;
  const bool has_hint = hint != trailers.end() &&
                        absl::SimpleAtoi(absl::string_view(hint->second.data(),
                                                           hint->second.size()),
                                         &wait_ms);
  if (has_hint && wait_ms >= 0)
    return {.retry_after = std::chrono::milliseconds(wait_ms)};
  // gRPC marks its own limits on a message's size by these words alone.
  return {.too_large =
              status.error_code() == grpc::StatusCode::RESOURCE_EXHAUSTED &&
              (has_hint || trailers.contains(net::kResponseLimitTrailer) ||
               absl::StrContains(status.error_message(),
                                 "message larger than max"))};
}

}  // namespace lanesim::client
