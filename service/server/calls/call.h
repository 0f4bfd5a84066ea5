// One call, from its bytes to its answer, apart from gRPC.
//
// It is admitted or refused where it arrives. A task of its pool then reads the
// request, and a job plays the battles. Each task runs on a fiber, and goes to
// the back of the queue when its turn is over. A live call that outlasts a few
// turns goes on in the bulk pool.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CALL_H_
#define LANESIM_SERVICE_SERVER_CALLS_CALL_H_

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/server/calls/admission.h"
#include "service/server/calls/call_runtime.h"
#include "service/server/calls/handler.h"
#include "service/server/calls/method.h"
#include "service/server/calls/tier.h"
#include "sim/base/fiber/fiber.h"
#include "sim/base/fiber/thread_cached.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/stream_encoder.h"

namespace lanesim::server {

// The transport's end of a call. No function may wait. Only a stream is sent
// messages before its last.
class CallTransport : public batch::StreamOutput {
 public:
  virtual std::string_view request_id() const = 0;
  virtual int64_t request_size() const = 0;
  // The request in one piece, which may take a copy. Valid until DropRequest.
  virtual absl::StatusOr<std::string_view> JoinRequest() = 0;
  virtual void DropRequest() = 0;

  // The last message, or the error, whose payloads are trailers. It is called
  // exactly once, and nothing is called after it.
  virtual void Finish(absl::StatusOr<std::string> last) = 0;
};

// Thread-safe. It holds its share of memory until it is destroyed, so keep it
// until the answer has been sent.
class Call final : public std::enable_shared_from_this<Call>,
                   private batch::Executor {
 public:
  // Does not wait. `peer` may be finished before it returns.
  static std::shared_ptr<Call> Start(CallRuntime& runtime, Method method,
                                     CallTransport& transport);

  // Ends the call soon with `reason`, unless it has its answer.
  void Cancel(absl::Status reason);
  // For when the peer is no longer full.
  void Wake();

 private:
  using Clock = std::chrono::steady_clock;
  using SharedFiber = std::shared_ptr<fiber::ThreadCached<fiber::Fiber>>;

  Call(CallRuntime& runtime, Method method, CallTransport& transport);

  // OK unless the call has been cancelled.
  absl::Status CancelReason();

  void Arrive();
  void Read();
  absl::StatusOr<PreparedCall> Handle();
  absl::Status ReserveForReading(int64_t bytes);
  absl::Status Admit(const PreparedCall& prepared);
  absl::Status Play(PreparedCall prepared);
  // Lets go of the job that has ended with `status`, and returns the call's.
  absl::Status ReleaseJob(absl::Status status);
  void Finish(absl::StatusOr<std::string> last);

  // As the job's executor, it chooses the pool for each slice.
  void Post(std::function<void()> task) override;
  int threads() const override;
  // Puts a turn in the queue of the call's pool.
  void Enqueue(std::function<void()> turn);
  void TakeTurn(const SharedFiber& task);
  void MoveToBulk();
  batch::Executor& pool() const;

  CallRuntime& runtime_;
  const Method method_;
  CallTransport& transport_;
  const Clock::time_point arrived_ = Clock::now();
  Admission::Ticket ticket_;
  std::atomic<Tier> tier_ = Tier::kBulk;
  std::stop_source stop_;

  // These are set before the job starts.
  std::string catalog_version_;
  int64_t battles_ = 0;
  // What the call must reserve if it moves now.
  int64_t bulk_bytes_ = 0;

  std::atomic<int64_t> played_ = 0;
  std::atomic<int64_t> turns_ = 0;

  std::mutex mutex_;
  absl::Status cancelled_;
  std::shared_ptr<batch::Job> job_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CALL_H_
