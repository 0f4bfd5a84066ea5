// The gRPC reactor of a server-streaming call. gRPC allows one write at a time,
// so further messages wait in a queue. While any waits, the reactor reports
// that it is full, and the call's job plays no more battles.

#ifndef LANESIM_SERVICE_SERVER_CALLS_STREAM_REACTOR_H_
#define LANESIM_SERVICE_SERVER_CALLS_STREAM_REACTOR_H_

#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "lanesim/v1/error.pb.h"
#include "service/server/calls/call_reactor.h"
#include "service/server/calls/call_runtime.h"
#include "sim/base/text/field_error.h"

namespace lanesim::server {

class StreamReactor final
    : public CallReactor<grpc::ServerWriteReactor<grpc::ByteBuffer>> {
 public:
  StreamReactor(CallRuntime& runtime, grpc::CallbackServerContext& context,
                const grpc::ByteBuffer& request)
      : CallReactor(runtime, context, request) {}

  void OnWriteDone(bool ok) override {
    StopWatching();
    if (!ok) OnCancel();
    Lock lock(mutex_);
    writing_ = false;
    broken_ = broken_ || !ok;
    // gRPC does not end the call during a reaction, so this object is still
    // alive after Advance.
    Advance(std::move(lock));
    call().Wake();
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void Send(std::string message) override {
    Compress(message);
    Lock lock(mutex_);
    waiting_.push_back(std::move(message));
    Advance(std::move(lock));
  }

  bool full() const override { return full_; }

  int64_t unsent_bytes() override {
    const Lock lock(mutex_);
    int64_t bytes = writing_ ? writing_bytes_ : 0;
    for (const std::string& message : waiting_) bytes += std::ssize(message);
    return bytes;
  }

  void Finish(absl::StatusOr<std::string> last,
              const CallTiming& timing) override {
    Lock lock(mutex_);
    status_ = last.status();
    timing_ = timing;
    if (last.ok()) waiting_.push_back(*std::move(last));
    Advance(std::move(lock));
  }

  // Starts the next write, or ends the call. Either may be the last use of this
  // object, so the lock is released first.
  void Advance(Lock lock) {
    if (broken_) waiting_.clear();
    const bool write = !writing_ && !waiting_.empty();
    if (write) {
      if (!std::exchange(has_written_, true))
        AddHeaders(/*announce_gzip=*/compresses());
      writing_ = true;
      writing_bytes_ = std::ssize(waiting_.front());
      message_ = ToGrpc(std::move(waiting_.front()));
      waiting_.pop_front();
    }
    full_ = !waiting_.empty();
    std::optional<absl::Status> end;
    if (!writing_) end = std::exchange(status_, std::nullopt);
    if (end.has_value() && broken_) {
      end->Update(text::WithReason(v1::REASON_CANCELLED,
                                   absl::CancelledError("the stream broke")));
    }
    lock.unlock();

    if (write) {
      WatchForStall();
      StartWrite(&message_, grpc::WriteOptions().set_no_compression());
    } else if (end.has_value()) {
      FinishWith(*end, timing_);
    }
  }

  std::atomic<bool> full_ = false;
  std::mutex mutex_;
  std::deque<std::string> waiting_;
  grpc::ByteBuffer message_;
  int64_t writing_bytes_ = 0;
  bool has_written_ = false;
  bool writing_ = false;
  bool broken_ = false;
  // The call's final status, from Finish until it has been passed to gRPC.
  std::optional<absl::Status> status_;
  CallTiming timing_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_STREAM_REACTOR_H_
