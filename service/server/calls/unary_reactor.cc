#include "service/server/calls/unary_reactor.h"

#include <cstddef>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/net/byte_buffer.h"
#include "service/server/calls/call_reactor.h"

namespace lanesim::server {
namespace {

class UnaryReactor final : public CallReactor<grpc::ServerUnaryReactor> {
 public:
  UnaryReactor(CallRuntime& runtime, grpc::CallbackServerContext& context,
               const grpc::ByteBuffer& request, grpc::ByteBuffer& response)
      : CallReactor(runtime, context, request), response_(response) {}

 private:
  // HTTP/2 lets this much through before the caller reads anything.
  static constexpr size_t kFirstWindowBytes = 65'535;

  void Send(std::string /*message*/) override {}
  bool full() const override { return false; }

  void Finish(absl::StatusOr<std::string> last) override {
    const absl::Status status = last.status();
    if (status.ok()) {
      if (last->size() > kFirstWindowBytes) WatchForStall();
      grpc::ByteBuffer bytes = net::ToBuffer(*std::move(last));
      response_.Swap(&bytes);
    }
    FinishWith(status);
  }

  grpc::ByteBuffer& response_;
};

}  // namespace

grpc::ServerUnaryReactor* StartUnary(CallRuntime& runtime, Method method,
                                     grpc::CallbackServerContext& context,
                                     const grpc::ByteBuffer& request,
                                     grpc::ByteBuffer& response) {
  return (new UnaryReactor(runtime, context, request, response))->Start(method);
}

}  // namespace lanesim::server
