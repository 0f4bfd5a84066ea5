#include "service/server/calls/call.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "service/net/trailers.h"
#include "service/server/calls/handler.h"
#include "service/server/calls/status_details.h"
#include "service/server/calls/triage.h"
#include "sim/base/fiber/pause.h"
#include "sim/base/status_macros.h"
#include "sim/batch/known_results.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/batch/step_scheduler.h"
#include "sim/replay/format.h"

namespace lanesim::server {
namespace {

// A job ends each slice after about a millisecond's worth of work. A turn is
// somewhat longer, so that only an unusually slow slice has to pause.
constexpr auto kTurn = std::chrono::microseconds(1500);
// What it takes to queue a turn and to choose it.
constexpr auto kTurnOverhead = std::chrono::microseconds(2);
// The calls that have been told to stop weigh this much together.
constexpr double kWeightOfEndingCalls = 10;
// How many turns a call may take on the live pool: usually one to read its
// request, and three for slices.
constexpr int64_t kLiveTurns = 4;
// The results of that many turns take less memory than this.
constexpr int64_t kLiveResultBytes = 1 << 20;

// Until a request has been parsed, it reserves at least this many times its
// size. Large requests are parsed in turns, so this is what bounds how many are
// in memory at once. Live requests are small and soon read, so they need less.
constexpr int64_t kBytesPerUnreadByte = 16;
constexpr int64_t kBytesPerUnreadLiveByte = 3;

// Returns the most memory that a job takes to remember results, on each thread.
int64_t KnownBytes(const batch::Plan& plan) {
  return plan.reuses_results()
             ? batch::KnownResults::MostBytes(plan.battle_count())
             : 0;
}

// Returns the most memory that a job's results take before its sink gets them.
int64_t JobBytes(const batch::Plan& plan, int threads) {
  const int64_t at_once = std::min<int64_t>(threads, plan.battle_count());
  const int64_t playing =
      plan.detail() == batch::Detail::kReplay ? replay::kMaxBytes : 1 << 20;
  return batch::StepScheduler::kMaxPlayedBytes +
         at_once * (playing + KnownBytes(plan));
}

}  // namespace

std::shared_ptr<Call> Call::Start(CallRuntime& runtime, Method method,
                                  CallTransport& transport) {
  // gRPC may start a call on a thread that is running another call's fiber, and
  // that fiber must not pause inside gRPC.
  const fiber::ScopedPauseHandler no_pauses(nullptr);
  std::shared_ptr<Call> call(new Call(runtime, method, transport));
  call->AdmitRequest();
  return call;
}

Call::Call(CallRuntime& runtime, Method method, CallTransport& transport)
    : runtime_(runtime),
      method_(method),
      transport_(transport),
      ticket_(runtime.admission) {}

void Call::Cancel(absl::Status reason) {
  const std::scoped_lock lock(mutex_);
  cancelled_.Update(std::move(reason));
  stop_.request_stop();
  if (job_ != nullptr) job_->Cancel(cancelled_);
  const Tier tier = tier_;
  PoolOf(tier).Hurry(ticket_.party(), tier, this);
}

absl::Status Call::CancelReason() {
  const std::scoped_lock lock(mutex_);
  return cancelled_;
}

void Call::Wake() {
  const std::scoped_lock lock(mutex_);
  if (job_ != nullptr) job_->Wake();
}

void Call::AdmitRequest() {
  runtime_.metrics.of(method_).Started();
  const CallOrigin& origin = transport_.origin();
  const Triage triage =
      origin.is_background
          ? Triage{Tier::kBulk, Urgency::kBackground}
          : TriageCall(method_, transport_.request_size(),
                       [this] { return transport_.JoinRequest(); });
  tier_ = triage.tier;
  ticket_.Identify({origin.caller, origin.is_named, triage.urgency},
                   {.stop =
                        [weak = weak_from_this()](const absl::Status& reason) {
                          if (const auto call = weak.lock())
                            call->Cancel(reason);
                        },
                    .drop_response = transport_.ResponseDropper()});
  const int64_t bytes = transport_.request_size() *
                        (triage.tier == Tier::kLive ? kBytesPerUnreadLiveByte
                                                    : kBytesPerUnreadByte);
  absl::Status admitted =
      origin.fault.ok() ? ReserveForReading(bytes) : origin.fault;
  if (admitted.ok()) {
    Post([this] { Read(); });
  } else {
    transport_.DropRequest();
    Finish(std::move(admitted));
  }
}

void Call::Read() {
  runtime_.metrics.batches.Dequeued(tier_, Clock::now() - arrived_);
  absl::StatusOr<PreparedCall> prepared = Handle();
  transport_.DropRequest();
  // This assignment is outside the lock, since freeing a plan may pause.
  if (stop_.stop_requested()) prepared = CancelReason();
  if (!prepared.ok()) {
    Finish(prepared.status());
    return;
  }
  catalog_version_ = prepared->catalog_version;
  if (prepared->plan == nullptr && !prepared->start) {
    runtime_.metrics.batches.Expected(played_ = prepared->played.battles());
    runtime_.metrics.batches.Answered({prepared->played});
    Finish(prepared->take_response());
  } else if (absl::Status admitted = Play(*std::move(prepared));
             !admitted.ok()) {
    Finish(std::move(admitted));
  }
}

absl::StatusOr<PreparedCall> Call::Handle() {
  if (stop_.stop_requested()) return absl::CancelledError("stopped");
  ASSIGN_OR_RETURN(const std::string_view request, transport_.JoinRequest());
  return HandleRequest(
      method_, request,
      {.options = runtime_.options,
       .catalogs = *runtime_.environment.catalogs(),
       .output = transport_,
       .reserve = std::bind_front(&Call::ReserveForReading, this),
       .stop = stop_.get_token()});
}

absl::Status Call::ReserveForReading(int64_t bytes) {
  bulk_bytes_ = std::max(bulk_bytes_, bytes);
  return ticket_.Reserve({tier_, bulk_bytes_});
}

absl::Status Call::Admit(const PreparedCall& prepared) {
  if (prepared.plan == nullptr) {
    if (prepared.expected_battles > kMaxMovedBattles) tier_ = Tier::kBulk;
    RETURN_IF_ERROR(ticket_.Reserve(
        {tier_, prepared.sink_bytes,
         tier_ == Tier::kBulk ? prepared.expected_battles : 0}));
    battles_ = prepared.expected_battles;
    runtime_.metrics.batches.Expected(battles_);
    return absl::OkStatus();
  }
  const batch::Plan& plan = *prepared.plan;
  bulk_bytes_ = plan.bytes() +
                JobBytes(plan, runtime_.environment.bulk->threads()) +
                prepared.sink_bytes;
  const int64_t bytes = tier_ == Tier::kLive
                            ? plan.bytes() + kLiveResultBytes + KnownBytes(plan)
                            : bulk_bytes_;
  // Only bulk calls count as queued work, since the others have few battles.
  RETURN_IF_ERROR(ticket_.Reserve(
      {tier_, bytes, tier_ == Tier::kBulk ? plan.battle_count() : 0}));

  battles_ = plan.battle_count();
  runtime_.metrics.batches.Accepted(plan.deck_count(), plan.matchup_count(),
                                    battles_);
  return absl::OkStatus();
}

absl::Status Call::Play(PreparedCall prepared) {
  RETURN_IF_ERROR(Admit(prepared));
  if (prepared.begin) prepared.begin();
  const auto on_slice = [this](const batch::Answered& totals) {
    runtime_.metrics.batches.Answered(totals);
    const int64_t played = played_ += totals.battles();
    // SimulateRuns may play more battles than it estimated.
    const int64_t extra =
        std::clamp<int64_t>(played - battles_, 0, totals.battles());
    if (extra > 0) runtime_.metrics.batches.Expected(extra);
    if (tier_ == Tier::kBulk) ticket_.ReleaseBattles(totals.battles() - extra);
  };
  const auto on_done = [call = shared_from_this(), sink = prepared.sink,
                        take_response = prepared.take_response,
                        translate_error = prepared.translate_error](
                           const absl::Status& job_status) {
    const absl::Status status = call->ReleaseJob(job_status);
    call->runtime_.metrics.batches.Dropped(
        std::max<int64_t>(call->battles_ - call->played_, 0));
    if (status.ok()) {
      call->Finish(take_response());
    } else {
      call->Finish(translate_error ? translate_error(status) : status);
    }
  };

  const std::scoped_lock lock(mutex_);
  job_ = prepared.start ? prepared.start(*this, {on_slice, on_done})
                        : batch::StartJob(*this, std::move(prepared.plan),
                                          *prepared.sink, {on_slice, on_done});
  if (!cancelled_.ok()) job_->Cancel(cancelled_);
  return absl::OkStatus();
}

absl::Status Call::ReleaseJob(absl::Status status) {
  const std::scoped_lock lock(mutex_);
  // The job's own task now holds the last reference, and frees the job, which
  // may take several turns.
  job_.reset();
  // Work on a fiber gives up when a stop is requested, which may be before the
  // job learns of the cancel.
  status.Update(cancelled_);
  return status;
}

void Call::Finish(absl::StatusOr<std::string> last) {
  // A compressed response may take the memory of the plain one.
  const int64_t response_bytes = last.ok() ? std::ssize(*last) : 0;
  if (last.ok()) transport_.Compress(*last);
  ticket_.Reserve({Tier::kAnswered, response_bytes + transport_.unsent_bytes()})
      .IgnoreError();
  absl::Status status = last.status();
  const bool told_to_wait = HasTrailer(status, net::kRetryTrailer);
  if (absl::IsResourceExhausted(status) && !told_to_wait) {
    SetTrailer(status, net::kRetryTrailer, -1);
    last = status;
  }
  // The metrics come first, so that a client that has its response finds the
  // call counted.
  const Seconds taken = Clock::now() - arrived_;
  runtime_.metrics.of(method_).Handled(status.code(), taken);
  if (status.ok()) runtime_.metrics.batches.Succeeded(tier_, taken);
  CountForCaller(status, told_to_wait);
  runtime_.environment.log({.method = NameOf(method_),
                            .origin = transport_.origin(),
                            .status = status,
                            .tier = tier_,
                            .catalog_version = catalog_version_,
                            .battles = played_,
                            .duration = taken});
  const Seconds queued = queue_clock_.queued();
  transport_.Finish(std::move(last), {queued, taken - queued});
}

void Call::CountForCaller(const absl::Status& status, bool told_to_wait) const {
  const auto callers = runtime_.environment.callers();
  CallerCounts& counts = *callers->SettingsOf(ticket_.party()).counts;
  if (status.ok()) {
    ++counts.succeeded;
  } else {
    ++(told_to_wait ? counts.told_to_wait : counts.failed);
  }
  counts.battles += played_;
}

void Call::Post(std::function<void()> task) {
  Enqueue([call = shared_from_this(), task = std::move(task)]() mutable {
    const auto on_fiber = std::make_shared<SharedFiber::element_type>();
    (*on_fiber)->Assign(std::exchange(task, nullptr), call->stop_.get_token());
    call->TakeTurn(on_fiber);
  });
}

void Call::TakeTurn(const SharedFiber& task) {
  const auto& now = runtime_.environment.now;
  const Clock::time_point end = now() + kTurn;
  if ((*task)->Run([&] { return now() >= end; })) return;
  Enqueue([call = shared_from_this(), task] { call->TakeTurn(task); });
}

void Call::Enqueue(std::function<void()> turn) {
  if (tier_ != Tier::kLive || ++turns_ <= kLiveTurns) {
    PostTurn(std::move(turn));
    return;
  }
  // Moving may cancel the job, which must not happen here, because the job
  // itself may be the caller of this function.
  PostTurn([this, turn = std::move(turn)]() mutable {
    MoveToBulk();
    PostTurn(std::move(turn));
  });
}

void Call::PostTurn(std::function<void()> turn) {
  const Tier tier = tier_;
  queue_clock_.TurnPosted(Clock::now());
  FairPool::Turn billed = [call = shared_from_this(), turn = std::move(turn)] {
    return call->RunTurn(turn);
  };
  if (stop_.stop_requested()) {
    PoolOf(tier).PostLast(std::move(billed));
  } else {
    PoolOf(tier).Post(ticket_.party(), tier, this, std::move(billed));
  }
}

FairPool& Call::PoolOf(Tier tier) const {
  return tier == Tier::kLive ? runtime_.live_pool : runtime_.bulk_pool;
}

double Call::RunTurn(const std::function<void()>& turn) {
  const CallEnvironment& environment = runtime_.environment;
  const bool is_ending = stop_.stop_requested();
  queue_clock_.TurnBegan(Clock::now());
  const Clock::time_point began = environment.now();
  turn();
  const Seconds taken = environment.now() - began + kTurnOverhead;
  queue_clock_.TurnEnded(Clock::now());
  const auto callers = environment.callers();
  callers->SettingsOf(ticket_.party()).counts->thread_seconds += taken.count();
  return taken.count() / (is_ending ? kWeightOfEndingCalls
                                    : callers->WeightOf(ticket_.party()));
}

int Call::threads() const { return runtime_.environment.bulk->threads(); }

void Call::MoveToBulk() {
  Tier live = Tier::kLive;
  if (!tier_.compare_exchange_strong(live, Tier::kMoved)) return;
  if (absl::Status admitted = ticket_.Reserve({Tier::kMoved, bulk_bytes_});
      !admitted.ok())
    Cancel(std::move(admitted));
}

}  // namespace lanesim::server
