#include "service/server/read_request.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "google/protobuf/arena.h"
#include "google/protobuf/stubs/logging.h"
#include "lanesim/v1/batch.pb.h"
#include "service/server/screen.h"

namespace lanesim::server {
namespace {

bool ParseQuietly(std::string_view bytes, v1::BatchSimulateRequest& request) {
  // Protobuf would write a client's bad UTF-8 up in the server's log.
  const google::protobuf::LogSilencer silencer;
  return request.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

int64_t ResponseLimit(uint64_t asked, int64_t cap) {
  if (asked == 0) asked = kDefaultMaxResponseBytes;
  return static_cast<int64_t>(std::min<uint64_t>(asked, cap));
}

}  // namespace

absl::StatusOr<BatchRequest> ReadRequest(
    std::string_view bytes, std::shared_ptr<const catalog::Catalog> catalog,
    const Options& options) {
  if (absl::Status status = ScreenRequest(bytes, options.limits);
      !status.ok()) {
    return status;
  }

  // Blocks this small are reused by malloc, not mapped anew for each request.
  google::protobuf::ArenaOptions blocks;
  blocks.start_block_size = 4 << 10;
  blocks.max_block_size = 64 << 10;
  google::protobuf::Arena arena(blocks);
  auto& request =
      *google::protobuf::Arena::CreateMessage<v1::BatchSimulateRequest>(&arena);
  if (!ParseQuietly(bytes, request)) {
    return absl::InvalidArgumentError(
        "the request is malformed, or has a string that is not UTF-8");
  }

  absl::StatusOr<std::shared_ptr<const batch::Plan>> plan =
      batch::Plan::Create(std::move(catalog), request, options.limits);
  if (!plan.ok()) return plan.status();
  return BatchRequest{
      .plan = *std::move(plan),
      .max_response_bytes = ResponseLimit(request.max_response_bytes(),
                                          options.max_response_bytes)};
}

}  // namespace lanesim::server
