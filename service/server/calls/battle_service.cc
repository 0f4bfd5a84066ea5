#include "service/server/calls/battle_service.h"

#include <atomic>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "lanesim/v1/battle_service.grpc.pb.h"
#include "service/net/byte_buffer.h"
#include "service/server/calls/call_reactor.h"
#include "service/server/calls/method.h"
#include "service/server/calls/unary_reactor.h"

namespace lanesim::server {
namespace {

using ::grpc::ByteBuffer;
using Context = ::grpc::CallbackServerContext;

// Writes one message at a time, and is full while another waits.
class StreamReactor final
    : public CallReactor<grpc::ServerWriteReactor<ByteBuffer>> {
 public:
  StreamReactor(CallRuntime& runtime, Context& context,
                const ByteBuffer& request)
      : CallReactor(runtime, context, request) {}

  void OnWriteDone(bool ok) override {
    StopWatching();
    if (!ok) OnCancel();
    Lock lock(mutex_);
    writing_ = false;
    broken_ = broken_ || !ok;
    // gRPC does not end the call during a reaction.
    Advance(std::move(lock));
    call().Wake();
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void Send(std::string message) override {
    Lock lock(mutex_);
    waiting_.push_back(std::move(message));
    Advance(std::move(lock));
  }

  bool full() const override { return full_; }

  void Finish(absl::StatusOr<std::string> last) override {
    Lock lock(mutex_);
    status_ = last.status();
    if (last.ok()) waiting_.push_back(*std::move(last));
    Advance(std::move(lock));
  }

  // Starts the next write, or ends the call. Either may be the last use of this
  // object, so the lock is released first.
  void Advance(Lock lock) {
    if (broken_) waiting_.clear();
    const bool write = !writing_ && !waiting_.empty();
    if (write) {
      writing_ = true;
      message_ = net::ToBuffer(std::move(waiting_.front()));
      waiting_.pop_front();
    }
    full_ = !waiting_.empty();
    std::optional<absl::Status> end;
    if (!writing_) end = std::exchange(status_, std::nullopt);
    if (end.has_value() && broken_)
      end->Update(absl::CancelledError("the stream broke"));
    lock.unlock();

    if (write) {
      WatchForStall();
      StartWrite(&message_);
    } else if (end.has_value()) {
      FinishWith(*end);
    }
  }

  std::atomic<bool> full_ = false;
  std::mutex mutex_;
  std::deque<std::string> waiting_;
  ByteBuffer message_;
  bool writing_ = false;
  bool broken_ = false;
  // Set once the call has ended, until gRPC has been told.
  std::optional<absl::Status> status_;
};

// Every method is raw, or gRPC would parse whatever a client sends before the
// handler could refuse it.
using Generated = v1::BattleService;
using RawMethods = Generated::WithRawCallbackMethod_BatchSimulate<
    Generated::WithRawCallbackMethod_StreamBatch<
        Generated::WithRawCallbackMethod_Simulate<
            Generated::WithRawCallbackMethod_VerifyReplay<
                Generated::WithRawCallbackMethod_ValidateDecks<
                    Generated::WithRawCallbackMethod_GetCatalog<
                        Generated::Service>>>>>>;

class RawBattleService final : public RawMethods {
 public:
  explicit RawBattleService(CallRuntime& runtime) : runtime_(runtime) {}

  grpc::ServerUnaryReactor* BatchSimulate(Context* context,
                                          const ByteBuffer* request,
                                          ByteBuffer* response) override {
    return StartUnary(runtime_, Method::kBatchSimulate, *context, *request,
                      *response);
  }
  grpc::ServerWriteReactor<ByteBuffer>* StreamBatch(
      Context* context, const ByteBuffer* request) override {
    return (new StreamReactor(runtime_, *context, *request))
        ->Start(Method::kStreamBatch);
  }
  grpc::ServerUnaryReactor* Simulate(Context* context,
                                     const ByteBuffer* request,
                                     ByteBuffer* response) override {
    return StartUnary(runtime_, Method::kSimulate, *context, *request,
                      *response);
  }
  grpc::ServerUnaryReactor* VerifyReplay(Context* context,
                                         const ByteBuffer* request,
                                         ByteBuffer* response) override {
    return StartUnary(runtime_, Method::kVerifyReplay, *context, *request,
                      *response);
  }
  grpc::ServerUnaryReactor* ValidateDecks(Context* context,
                                          const ByteBuffer* request,
                                          ByteBuffer* response) override {
    return StartUnary(runtime_, Method::kValidateDecks, *context, *request,
                      *response);
  }
  grpc::ServerUnaryReactor* GetCatalog(Context* context,
                                       const ByteBuffer* request,
                                       ByteBuffer* response) override {
    return StartUnary(runtime_, Method::kGetCatalog, *context, *request,
                      *response);
  }

 private:
  CallRuntime& runtime_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeBattleService(CallRuntime& runtime) {
  return std::make_unique<RawBattleService>(runtime);
}

}  // namespace lanesim::server
