#include "service/server/calls/services.h"

#include <memory>

#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "lanesim/v1/account_service.grpc.pb.h"
#include "lanesim/v1/battle_service.grpc.pb.h"
#include "lanesim/v1/run_service.grpc.pb.h"
#include "service/server/calls/call_runtime.h"
#include "service/server/calls/method.h"
#include "service/server/calls/stream_reactor.h"
#include "service/server/calls/unary_reactor.h"

namespace lanesim::server {
namespace {

using Bytes = ::grpc::ByteBuffer;
using Context = ::grpc::CallbackServerContext;
using Unary = ::grpc::ServerUnaryReactor;
using v1::AccountService;
using v1::BattleService;
using v1::RunService;

using RawBattleMethods = BattleService::WithRawCallbackMethod_BatchSimulate<
    BattleService::WithRawCallbackMethod_StreamBatch<
        BattleService::WithRawCallbackMethod_Simulate<
            BattleService::WithRawCallbackMethod_VerifyReplay<
                BattleService::WithRawCallbackMethod_ValidateDecks<
                    BattleService::WithRawCallbackMethod_GetCatalog<
                        BattleService::WithRawCallbackMethod_Odds<
                            BattleService::Service>>>>>>>;

using RawRunMethods = RunService::WithRawCallbackMethod_StartRun<
    RunService::WithRawCallbackMethod_ListChoices<
        RunService::WithRawCallbackMethod_ApplyChoice<
            RunService::WithRawCallbackMethod_SimulateRuns<
                RunService::Service>>>>;

using RawAccountMethods = AccountService::WithRawCallbackMethod_CreateAccount<
    AccountService::WithRawCallbackMethod_ViewAccount<
        AccountService::WithRawCallbackMethod_ApplyAction<
            AccountService::Service>>>;

Unary* StartUnary(CallRuntime& runtime, Method method, Context* call,
                  const Bytes* in, Bytes* out) {
  return (new UnaryReactor(runtime, *call, *in, *out))->Start(method);
}

class RawBattleService final : public RawBattleMethods {
 public:
  explicit RawBattleService(CallRuntime& runtime) : runtime_(runtime) {}

  Unary* BatchSimulate(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kBatchSimulate, call, in, out);
  }
  grpc::ServerWriteReactor<Bytes>* StreamBatch(Context* call,
                                               const Bytes* in) override {
    return (new StreamReactor(runtime_, *call, *in))
        ->Start(Method::kStreamBatch);
  }
  Unary* Simulate(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kSimulate, call, in, out);
  }
  Unary* Odds(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kOdds, call, in, out);
  }
  Unary* VerifyReplay(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kVerifyReplay, call, in, out);
  }
  Unary* ValidateDecks(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kValidateDecks, call, in, out);
  }
  Unary* GetCatalog(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kGetCatalog, call, in, out);
  }

 private:
  CallRuntime& runtime_;
};

class RawRunService final : public RawRunMethods {
 public:
  explicit RawRunService(CallRuntime& runtime) : runtime_(runtime) {}

  Unary* StartRun(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kStartRun, call, in, out);
  }
  Unary* ListChoices(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kListChoices, call, in, out);
  }
  Unary* ApplyChoice(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kApplyChoice, call, in, out);
  }
  Unary* SimulateRuns(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kSimulateRuns, call, in, out);
  }

 private:
  CallRuntime& runtime_;
};

class RawAccountService final : public RawAccountMethods {
 public:
  explicit RawAccountService(CallRuntime& runtime) : runtime_(runtime) {}

  Unary* CreateAccount(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kCreateAccount, call, in, out);
  }
  Unary* ViewAccount(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kViewAccount, call, in, out);
  }
  Unary* ApplyAction(Context* call, const Bytes* in, Bytes* out) override {
    return StartUnary(runtime_, Method::kApplyAction, call, in, out);
  }

 private:
  CallRuntime& runtime_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeBattleService(CallRuntime& runtime) {
  return std::make_unique<RawBattleService>(runtime);
}

std::unique_ptr<grpc::Service> MakeRunService(CallRuntime& runtime) {
  return std::make_unique<RawRunService>(runtime);
}

std::unique_ptr<grpc::Service> MakeAccountService(CallRuntime& runtime) {
  return std::make_unique<RawAccountService>(runtime);
}

}  // namespace lanesim::server
