#include "service/server/calls/prepared_call.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "service/net/trailers.h"
#include "service/server/calls/status_details.h"
#include "sim/base/text/field_error.h"

namespace lanesim::server {

int64_t ResponseLimit(uint64_t asked, const CallOptions& options) {
  constexpr int64_t kDefaultMaxResponseBytes = 4 << 20;
  if (asked == 0) asked = kDefaultMaxResponseBytes;
  return static_cast<int64_t>(
      std::min<uint64_t>(asked, options.max_response_bytes));
}

absl::Status WithResponseLimit(int64_t limit, absl::Status status) {
  if (!absl::IsResourceExhausted(status) ||
      HasTrailer(status, net::kRetryTrailer))
    return status;
  SetTrailer(status, net::kResponseLimitTrailer, limit);
  return text::WithReason(v1::REASON_RESPONSE_TOO_LARGE, std::move(status));
}

PreparedCall WithResponse(const catalog::Catalog& catalog,
                          const google::protobuf::MessageLite& response) {
  return WithResponse(catalog, response.SerializeAsString());
}

PreparedCall WithResponse(const catalog::Catalog& catalog,
                          std::string encoded_response) {
  return {.catalog_version = catalog.version(),
          .take_response = [bytes = std::move(encoded_response)]() mutable {
            return std::move(bytes);
          }};
}

}  // namespace lanesim::server
