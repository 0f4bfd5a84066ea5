#include "service/server/calls/unary_exchange.h"

#include <cstddef>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/net/byte_buffer.h"
#include "service/server/calls/exchange.h"

namespace lanesim::server {
namespace {

class UnaryExchange final : public Exchange<grpc::ServerUnaryReactor> {
 public:
  UnaryExchange(Backend& backend, grpc::CallbackServerContext& context,
                const grpc::ByteBuffer& request, grpc::ByteBuffer& response)
      : Exchange(backend, context, request), response_(response) {}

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

grpc::ServerUnaryReactor* StartUnary(Backend& backend, Method method,
                                     grpc::CallbackServerContext& context,
                                     const grpc::ByteBuffer& request,
                                     grpc::ByteBuffer& response) {
  return (new UnaryExchange(backend, context, request, response))
      ->Start(method);
}

}  // namespace lanesim::server
