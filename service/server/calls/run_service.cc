#include "service/server/calls/run_service.h"

#include <memory>

#include "lanesim/v1/run_service.grpc.pb.h"
#include "service/server/calls/method.h"
#include "service/server/calls/unary_reactor.h"

namespace lanesim::server {
namespace {

using RawRunMethods = v1::RunService::WithRawCallbackMethod_StartRun<
    v1::RunService::WithRawCallbackMethod_ListChoices<
        v1::RunService::WithRawCallbackMethod_ApplyChoice<
            v1::RunService::WithRawCallbackMethod_SimulateRuns<
                v1::RunService::Service>>>>;

class RawRunService final : public RawRunMethods {
 public:
  explicit RawRunService(CallRuntime& runtime) : runtime_(runtime) {}

  grpc::ServerUnaryReactor* StartRun(grpc::CallbackServerContext* context,
                                     const grpc::ByteBuffer* request,
                                     grpc::ByteBuffer* response) override {
    return StartUnary(runtime_, Method::kStartRun, *context, *request,
                      *response);
  }
  grpc::ServerUnaryReactor* ListChoices(grpc::CallbackServerContext* context,
                                        const grpc::ByteBuffer* request,
                                        grpc::ByteBuffer* response) override {
    return StartUnary(runtime_, Method::kListChoices, *context, *request,
                      *response);
  }
  grpc::ServerUnaryReactor* ApplyChoice(grpc::CallbackServerContext* context,
                                        const grpc::ByteBuffer* request,
                                        grpc::ByteBuffer* response) override {
    return StartUnary(runtime_, Method::kApplyChoice, *context, *request,
                      *response);
  }
  grpc::ServerUnaryReactor* SimulateRuns(grpc::CallbackServerContext* context,
                                         const grpc::ByteBuffer* request,
                                         grpc::ByteBuffer* response) override {
    return StartUnary(runtime_, Method::kSimulateRuns, *context, *request,
                      *response);
  }

 private:
  CallRuntime& runtime_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeRunService(CallRuntime& runtime) {
  return std::make_unique<RawRunService>(runtime);
}

}  // namespace lanesim::server
