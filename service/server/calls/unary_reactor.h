// The gRPC reactor of a unary call.

#ifndef LANESIM_SERVICE_SERVER_CALLS_UNARY_REACTOR_H_
#define LANESIM_SERVICE_SERVER_CALLS_UNARY_REACTOR_H_

#include <cstdint>
#include <iterator>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "service/server/calls/call_reactor.h"
#include "service/server/calls/call_runtime.h"
#include "service/server/calls/holdings.h"
#include "service/server/calls/message_gzip.h"

namespace lanesim::server {

class UnaryReactor final : public CallReactor<grpc::ServerUnaryReactor> {
 public:
  UnaryReactor(CallRuntime& runtime, grpc::CallbackServerContext& context,
               const grpc::ByteBuffer& request, grpc::ByteBuffer& response)
      : CallReactor(runtime, context, request), response_(response) {}

 private:
  void Send(std::string /*message*/) override {}
  bool full() const override { return false; }
  int64_t unsent_bytes() override { return 0; }

  void Finish(absl::StatusOr<std::string> last,
              const CallTiming& timing) override {
    const absl::Status status = last.status();
    if (status.ok()) {
      AddHeaders(/*announce_gzip=*/IsGzipped(*last));
      if (std::ssize(*last) > kFirstWindowBytes) WatchForStall();
      grpc::ByteBuffer bytes = ToGrpc(*std::move(last));
      response_.Swap(&bytes);
    }
    FinishWith(status, timing);
  }

  grpc::ByteBuffer& response_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_UNARY_REACTOR_H_
