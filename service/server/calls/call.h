// The life of one call, from its encoded request to its response. This code
// does not depend on gRPC, which it reaches through a CallTransport.
//
// 1. Start runs on the transport's thread. It chooses the call's tier
//    (triage.h), and asks admission control for room. A refused call skips to
//    step 4.
// 2. A task in the tier's thread pool runs HandleRequest, which parses the
//    request and returns a PreparedCall. Many methods have their response now.
// 3. Otherwise the call reserves memory for its results, and starts a
//    batch::Job, which plays the battles in short tasks called slices.
// 4. Finish records the metrics and the log line, and gives the transport the
//    response or the error.
//
// Each task runs on a fiber. After a turn of 1.5 ms the fiber pauses, and goes
// to the back of its party's queue (fair_pool.h), so that no call can hold a
// thread for long. A live call that needs more than a few turns moves to the
// bulk pool.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CALL_H_
#define LANESIM_SERVICE_SERVER_CALLS_CALL_H_

#include <atomic>
#include <chrono>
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
#include "service/server/calls/call_origin.h"
#include "service/server/calls/call_runtime.h"
#include "service/server/calls/method.h"
#include "service/server/calls/prepared_call.h"
#include "service/server/calls/queue_clock.h"
#include "service/server/calls/tier.h"
#include "sim/base/fiber/fiber.h"
#include "sim/base/fiber/thread_cached.h"
#include "sim/batch/executor.h"
#include "sim/batch/job.h"
#include "sim/batch/stream_encoder.h"

namespace lanesim::server {

// The interface through which a Call reads its request and sends its response.
// No function may block. StreamOutput::Send is called only for a streaming
// method, for each message but the last.
class CallTransport : public batch::StreamOutput {
 public:
  virtual const CallOrigin& origin() const = 0;
  // This is at least the size of what JoinRequest returns.
  virtual int64_t request_size() const = 0;
  // Returns the request as contiguous bytes, which may require a copy. They are
  // valid until DropRequest. An error outside a fiber is not final.
  virtual absl::StatusOr<std::string_view> JoinRequest() = 0;
  virtual void DropRequest() = 0;

  // Prepares the last message for Finish. It runs on a fiber, and may pause, as
  // JoinRequest and Send may.
  virtual void Compress(std::string& message) = 0;

  // Returns the size of the messages that Send has taken and not yet sent.
  virtual int64_t unsent_bytes() = 0;
  // Returns a function that cuts the call off, and so frees what its client has
  // not read. That function may be called after this object has been destroyed.
  virtual std::function<void()> ResponseDropper() = 0;

  // Ends the call with its last message, or with an error whose payloads are
  // the trailers. It is called exactly once, and nothing is called after it.
  virtual void Finish(absl::StatusOr<std::string> last,
                      const CallTiming& timing) = 0;
};

// Thread-safe. A Call keeps memory reserved for its response until it is
// destroyed, so the transport should hold it until the response has been sent.
class Call final : public std::enable_shared_from_this<Call>,
                   private batch::Executor {
 public:
  // Starts a call without blocking. CallTransport::Finish may be called before
  // this returns.
  static std::shared_ptr<Call> Start(CallRuntime& runtime, Method method,
                                     CallTransport& transport);

  // Ends the call soon with `reason`, unless its response is already complete.
  void Cancel(absl::Status reason);
  // Resumes a stream that stopped because its transport was full.
  void Wake();

 private:
  using Clock = std::chrono::steady_clock;
  using SharedFiber = std::shared_ptr<fiber::ThreadCached<fiber::Fiber>>;

  Call(CallRuntime& runtime, Method method, CallTransport& transport);

  // Returns OK unless the call has been cancelled.
  absl::Status CancelReason();

  // AdmitRequest is step 1 at the top of this file, Read step 2, and Play
  // step 3.
  void AdmitRequest();
  void Read();
  absl::StatusOr<PreparedCall> Handle();
  absl::Status ReserveForReading(int64_t bytes);
  absl::Status Admit(const PreparedCall& prepared);
  absl::Status Play(PreparedCall prepared);
  // Releases the job, which ended with `status`, and returns the call's status.
  absl::Status ReleaseJob(absl::Status status);
  void Finish(absl::StatusOr<std::string> last);
  void CountForCaller(const absl::Status& status, bool told_to_wait) const;

  // As its job's executor, the call can choose the pool for each slice.
  void Post(std::function<void()> task) override;
  int threads() const override;
  // Puts a turn in the queue of the call's pool.
  void Enqueue(std::function<void()> turn);
  void PostTurn(std::function<void()> turn);
  FairPool& PoolOf(Tier tier) const;
  // Runs a turn, and returns its cost to the call's party.
  double RunTurn(const std::function<void()>& turn);
  void TakeTurn(const SharedFiber& task);
  void MoveToBulk();

  CallRuntime& runtime_;
  const Method method_;
  CallTransport& transport_;
  const Clock::time_point arrived_ = Clock::now();
  Admission::Ticket ticket_;
  std::atomic<Tier> tier_ = Tier::kBulk;
  std::stop_source stop_;
  QueueClock queue_clock_;

  // These are set before the job starts.
  std::string catalog_version_;
  int64_t battles_ = 0;
  // The memory that the call must reserve if it moves to the bulk pool now.
  int64_t bulk_bytes_ = 0;

  std::atomic<int64_t> played_ = 0;
  std::atomic<int64_t> turns_ = 0;

  std::mutex mutex_;
  absl::Status cancelled_;
  std::shared_ptr<batch::Job> job_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CALL_H_
