#include "service/server/calls/work.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "service/net/trailers.h"
#include "service/server/calls/trailer.h"

namespace lanesim::server {

int64_t ResponseLimit(uint64_t asked, const CallOptions& options) {
  constexpr int64_t kDefaultMaxResponseBytes = 4 << 20;
  if (asked == 0) asked = kDefaultMaxResponseBytes;
  return static_cast<int64_t>(
      std::min<uint64_t>(asked, options.max_response_bytes));
}

absl::Status WithResponseLimit(int64_t limit, absl::Status status) {
  if (absl::IsResourceExhausted(status) &&
      !HasTrailer(status, net::kRetryTrailer))
    SetTrailer(status, net::kResponseLimitTrailer, limit);
  return status;
}

Work Answered(const catalog::Catalog& catalog,
              const google::protobuf::MessageLite& response) {
  return Answered(catalog, response.SerializeAsString());
}

Work Answered(const catalog::Catalog& catalog, std::string encoded_response) {
  return {.catalog_version = catalog.version(),
          .answer = [bytes = std::move(encoded_response)]() mutable {
            return std::move(bytes);
          }};
}

}  // namespace lanesim::server
