// From the bytes of a call to what its handler needs.
//
// Each function screens the bytes before it parses them, and an error is the
// status of the whole call. They take time in proportion to `bytes`, so they
// are not for a gRPC reaction to call. All are thread-safe.

#ifndef LANESIM_SERVICE_SERVER_READ_REQUEST_H_
#define LANESIM_SERVICE_SERVER_READ_REQUEST_H_

#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/arena.h"
#include "lanesim/v1/replay.pb.h"
#include "service/server/options.h"
#include "sim/batch/plan.h"
#include "sim/catalog/catalog.h"

namespace lanesim::server {

inline constexpr int64_t kDefaultMaxResponseBytes = 4 << 20;

// Holds the parsed messages of one call.
class RequestArena {
 public:
  RequestArena();

  template <typename Message>
  Message& New() {
    return *google::protobuf::Arena::CreateMessage<Message>(&arena_);
  }

 private:
  google::protobuf::Arena arena_;
};

// Refers to neither the bytes nor the parsed message.
struct BatchRequest {
  std::shared_ptr<const batch::Plan> plan;
  // With the default and the server's cap applied.
  int64_t max_response_bytes = 0;
};

absl::StatusOr<BatchRequest> ReadBatchRequest(
    std::string_view bytes, std::shared_ptr<const catalog::Catalog> catalog,
    const Options& options);

// A SimulateRequest, as a batch of one battle. A bad deck is an error.
absl::StatusOr<BatchRequest> ReadSimulateRequest(
    std::string_view bytes, std::shared_ptr<const catalog::Catalog> catalog,
    const Options& options);

// An error of that batch, with the paths that a SimulateRequest has.
absl::Status InSimulateTerms(const absl::Status& error);

// The replay of a VerifyReplayRequest, which lives in `arena`. Of a replay in a
// newer format or under newer rules, only those two versions are read.
absl::StatusOr<const v1::Replay*> ReadVerifyRequest(std::string_view bytes,
                                                    RequestArena& arena);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_READ_REQUEST_H_
