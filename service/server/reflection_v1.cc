#include "service/server/reflection_v1.h"

#include <memory>
#include <utility>

#include "grpcpp/client_context.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/impl/codegen/server_callback_handlers.h"
#include "grpcpp/impl/rpc_service_method.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"

namespace lanesim::server {
namespace {

// Answers one request at a time, and deletes itself when the call is done.
class ReflectionReactor final
    : public grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  explicit ReflectionReactor(std::shared_ptr<grpc::Channel> channel)
      : stub_(std::move(channel)) {
    StartRead(&request_);
  }

  void OnReadDone(bool ok) override {
    if (!ok) {
      Finish(grpc::Status::OK);
      return;
    }
    // A stream of one request and one response is the same as a unary call.
    forwarded_ = std::make_unique<grpc::ClientContext>();
    stub_.UnaryCall(
        forwarded_.get(),
        "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", {},
        &request_, &response_, [this](const grpc::Status& status) {
          if (status.ok()) {
            StartWrite(&response_);
          } else {
            Finish(status);
          }
        });
  }

  void OnWriteDone(bool ok) override {
    if (ok) {
      StartRead(&request_);
    } else {
      Finish(grpc::Status::CANCELLED);
    }
  }

  void OnDone() override { delete this; }

 private:
  grpc::GenericStub stub_;
  std::unique_ptr<grpc::ClientContext> forwarded_;
  grpc::ByteBuffer request_;
  grpc::ByteBuffer response_;
};

}  // namespace

// A generated service registers a method of raw bytes in the same way.
ReflectionV1::ReflectionV1() {
  AddMethod(new grpc::internal::RpcServiceMethod(
      "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
      grpc::internal::RpcMethod::BIDI_STREAMING, nullptr));
  MarkMethodRawCallback(
      0, new grpc::internal::CallbackBidiHandler<grpc::ByteBuffer,
                                                 grpc::ByteBuffer>(
             [this](grpc::CallbackServerContext* /*call*/) {
               return new ReflectionReactor(channel_);
             }));
}

}  // namespace lanesim::server
