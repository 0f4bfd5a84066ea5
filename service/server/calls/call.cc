#include "service/server/calls/call.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "absl/status/status.h"
#include "service/net/trailers.h"
#include "service/server/calls/outline.h"
#include "service/server/calls/trailer.h"
#include "sim/batch/ledger.h"
#include "sim/batch/plan.h"
#include "sim/batch/sink.h"
#include "sim/fiber/pause.h"
#include "sim/replay/format.h"

namespace lanesim::server {
namespace {

// A job's slices count their work, and end after about a millisecond. This is
// somewhat longer, so that only a slice that is slow for its work has to pause.
constexpr auto kTurn = std::chrono::microseconds(1500);
// How many turns a call may have on the live pool: usually one to read its
// request, and three slices.
constexpr int64_t kLiveTurns = 4;
// More than the results of that many take.
constexpr int64_t kLiveResultBytes = 1 << 20;

// A request reserves at least this until it has been read. Reading takes turns,
// so this is what bounds how many large requests are in memory at once.
constexpr int64_t kBytesPerUnreadByte = 16;

// The results that a job holds before its sink has them.
int64_t JobBytes(const batch::Plan& plan, int threads) {
  const int64_t at_once = std::min<int64_t>(threads, plan.battle_count());
  return batch::Ledger::kMaxPlayedBytes +
         at_once * (plan.detail() == batch::Detail::kReplay ? replay::kMaxBytes
                                                            : 1 << 20);
}

}  // namespace

std::shared_ptr<Call> Call::Start(Backend& backend, Method method, Peer& peer) {
  // The transport may start a call while another call's fiber is inside it, and
  // must not be paused there.
  const fiber::ScopedPauseHandler no_pauses(nullptr);
  std::shared_ptr<Call> call(new Call(backend, method, peer));
  call->Arrive();
  return call;
}

Call::Call(Backend& backend, Method method, Peer& peer)
    : backend_(backend),
      method_(method),
      peer_(peer),
      ticket_(backend.admission) {}

void Call::Cancel(absl::Status reason) {
  const std::scoped_lock lock(mutex_);
  cancelled_.Update(std::move(reason));
  stop_.request_stop();
  if (job_ != nullptr) job_->Cancel(cancelled_);
}

absl::Status Call::CancelReason() {
  const std::scoped_lock lock(mutex_);
  return cancelled_;
}

void Call::Wake() {
  const std::scoped_lock lock(mutex_);
  if (job_ != nullptr) job_->Wake();
}

void Call::Arrive() {
  backend_.metrics.of(method_).Started();
  if (peer_.request_size() <= kMaxLiveRequestBytes) {
    const absl::StatusOr<std::string_view> request = peer_.JoinRequest();
    if (request.ok() && IsLive(method_, *request)) tier_ = Tier::kLive;
  }
  absl::Status room =
      ReserveForReading(kBytesPerUnreadByte * peer_.request_size());
  if (room.ok()) {
    Post([this] { Read(); });
  } else {
    peer_.DropRequest();
    Finish(std::move(room));
  }
}

void Call::Read() {
  backend_.metrics.batches.Dequeued(tier_, Clock::now() - arrived_);
  absl::StatusOr<Work> work = Handle();
  peer_.DropRequest();
  // Not under the lock, since freeing a plan may pause.
  if (stop_.stop_requested()) work = CancelReason();
  if (!work.ok()) {
    Finish(work.status());
    return;
  }
  catalog_version_ = work->catalog_version;
  if (work->plan == nullptr && !work->start) {
    backend_.metrics.batches.Expected(played_ = work->played.battles());
    backend_.metrics.batches.Played(work->played);
    Finish(work->answer());
  } else if (absl::Status room = Play(*std::move(work)); !room.ok()) {
    Finish(std::move(room));
  }
}

absl::StatusOr<Work> Call::Handle() {
  if (stop_.stop_requested()) return absl::CancelledError("stopped");
  const absl::StatusOr<std::string_view> request = peer_.JoinRequest();
  if (!request.ok()) return request.status();
  return HandleRequest(
      method_, *request,
      {.options = backend_.options,
       .catalogs = *backend_.surroundings.catalogs(),
       .outlet = peer_,
       .reserve = std::bind_front(&Call::ReserveForReading, this),
       .stop = stop_.get_token()});
}

absl::Status Call::ReserveForReading(int64_t bytes) {
  bulk_bytes_ = std::max(bulk_bytes_, bytes);
  return ticket_.Hold({tier_, bulk_bytes_});
}

absl::Status Call::Admit(const Work& work) {
  if (work.plan == nullptr) {
    absl::Status room =
        ticket_.Hold({tier_, work.sink_bytes, work.expected_battles});
    if (!room.ok()) return room;
    battles_ = work.expected_battles;
    backend_.metrics.batches.Expected(battles_);
    return room;
  }
  const batch::Plan& plan = *work.plan;
  bulk_bytes_ = plan.bytes() +
                JobBytes(plan, backend_.surroundings.bulk->threads()) +
                work.sink_bytes;
  const int64_t bytes =
      tier_ == Tier::kLive ? plan.bytes() + kLiveResultBytes : bulk_bytes_;
  // Only bulk calls count as queued work, since the others have few battles.
  absl::Status room = ticket_.Hold(
      {tier_, bytes, tier_ == Tier::kBulk ? plan.battle_count() : 0});
  if (!room.ok()) return room;

  battles_ = plan.battle_count();
  backend_.metrics.batches.Accepted(plan.deck_count(), plan.matchup_count(),
                                    battles_);
  return room;
}

absl::Status Call::Play(Work work) {
  if (absl::Status room = Admit(work); !room.ok()) return room;
  if (work.begin) work.begin();
  const auto on_slice = [this](const batch::Totals& totals) {
    backend_.metrics.batches.Played(totals);
    const int64_t played = played_ += totals.battles();
    // Runs may play more than was expected of them.
    const int64_t extra =
        std::clamp<int64_t>(played - battles_, 0, totals.battles());
    if (extra > 0) backend_.metrics.batches.Expected(extra);
    if (tier_ == Tier::kBulk) ticket_.Played(totals.battles() - extra);
  };
  const auto on_done = [call = shared_from_this(), sink = work.sink,
                        answer = work.answer,
                        explain = work.explain](const absl::Status& of_job) {
    const absl::Status status = call->ReleaseJob(of_job);
    call->backend_.metrics.batches.Dropped(
        std::max<int64_t>(call->battles_ - call->played_, 0));
    if (status.ok()) {
      call->Finish(answer());
    } else {
      call->Finish(explain ? explain(status) : status);
    }
  };

  const std::scoped_lock lock(mutex_);
  job_ = work.start ? work.start(*this, {on_slice, on_done})
                    : batch::StartJob(*this, std::move(work.plan), *work.sink,
                                      {on_slice, on_done});
  if (!cancelled_.ok()) job_->Cancel(cancelled_);
  return absl::OkStatus();
}

absl::Status Call::ReleaseJob(absl::Status status) {
  const std::scoped_lock lock(mutex_);
  // The job's own task then frees it, which may take several turns.
  job_.reset();
  // Work on a fiber gives up at a stop, maybe before its job has been told.
  status.Update(cancelled_);
  return status;
}

void Call::Finish(absl::StatusOr<std::string> last) {
  ticket_.Hold({Tier::kAnswered, last.ok() ? std::ssize(*last) : 0})
      .IgnoreError();
  absl::Status status = last.status();
  if (absl::IsResourceExhausted(status) &&
      !HasTrailer(status, net::kRetryTrailer)) {
    SetTrailer(status, net::kRetryTrailer, -1);
    last = status;
  }
  // First, so that a caller who has its answer finds it counted.
  const Seconds taken = Clock::now() - arrived_;
  backend_.metrics.of(method_).Handled(status.code(), taken);
  if (status.ok()) backend_.metrics.batches.Succeeded(tier_, taken);
  backend_.surroundings.log({.method = NameOf(method_),
                             .request_id = peer_.request_id(),
                             .status = status,
                             .tier = tier_,
                             .catalog_version = catalog_version_,
                             .battles = played_,
                             .duration = taken});
  peer_.Finish(std::move(last));
}

void Call::Post(std::function<void()> task) {
  Enqueue([call = shared_from_this(), task = std::move(task)]() mutable {
    const auto on_fiber = std::make_shared<SharedFiber::element_type>();
    (*on_fiber)->Assign(std::exchange(task, nullptr), call->stop_.get_token());
    call->TakeTurn(on_fiber);
  });
}

void Call::TakeTurn(const SharedFiber& task) {
  const auto& now = backend_.surroundings.now;
  const Clock::time_point end = now() + kTurn;
  if ((*task)->Run([&] { return now() >= end; })) return;
  Enqueue([call = shared_from_this(), task] { call->TakeTurn(task); });
}

void Call::Enqueue(std::function<void()> turn) {
  if (tier_ != Tier::kLive) {
    pool().Post([turn = std::move(turn)] {
      // A thread that has woken for a live call gets the core now, and not when
      // this thread's time is up, some milliseconds later.
      std::this_thread::yield();
      turn();
    });
    return;
  }
  if (++turns_ <= kLiveTurns) {
    pool().Post(std::move(turn));
    return;
  }
  // The job may be inside a call to this function, so it cannot be cancelled
  // here.
  pool().Post([call = shared_from_this(), turn = std::move(turn)]() mutable {
    call->MoveToBulk();
    call->pool().Post(std::move(turn));
  });
}

int Call::threads() const { return backend_.surroundings.bulk->threads(); }

void Call::MoveToBulk() {
  Tier live = Tier::kLive;
  if (!tier_.compare_exchange_strong(live, Tier::kMoved)) return;
  if (absl::Status room = ticket_.Hold({Tier::kMoved, bulk_bytes_}); !room.ok())
    Cancel(std::move(room));
}

batch::Executor& Call::pool() const {
  return tier_ == Tier::kLive ? *backend_.surroundings.live
                              : *backend_.surroundings.bulk;
}

}  // namespace lanesim::server
