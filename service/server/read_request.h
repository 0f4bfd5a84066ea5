// From the bytes of a BatchSimulate call to what the scheduler needs.

#ifndef LANESIM_SERVICE_SERVER_READ_REQUEST_H_
#define LANESIM_SERVICE_SERVER_READ_REQUEST_H_

#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "service/server/options.h"
#include "sim/batch/plan.h"
#include "sim/catalog/catalog.h"

namespace lanesim::server {

inline constexpr int64_t kDefaultMaxResponseBytes = 4 << 20;

// Refers to neither the bytes nor the parsed message.
struct BatchRequest {
  std::shared_ptr<const batch::Plan> plan;
  // With the default and the server's cap applied.
  int64_t max_response_bytes = 0;
};

// Screens, parses and compiles. An error is the status of the whole call. It
// takes time in proportion to `bytes`, so it is not for a gRPC reaction to
// call. Thread-safe.
absl::StatusOr<BatchRequest> ReadRequest(
    std::string_view bytes, std::shared_ptr<const catalog::Catalog> catalog,
    const Options& options);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_READ_REQUEST_H_
