#include "service/load/generator.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "service/load/endpoint.h"
#include "service/load/histogram.h"
#include "sim/base/text/field_error.h"

namespace lanesim::load {
namespace {

constexpr Nanos kNever = Nanos::max();
constexpr std::chrono::milliseconds kInterruptPoll{50};

class LoadRun {
 public:
  LoadRun(const LoadSchedule& schedule, Endpoint& endpoint)
      : schedule_(schedule),
        endpoint_(endpoint),
        start_(endpoint.Now()),
        measured_from_(start_ + schedule.warm_up),
        measured_until_(measured_from_ + schedule.duration),
        room_since_(schedule.max_outstanding, start_) {}

  LoadReport Run(const std::function<bool()>& interrupted) && {
    // Each iteration sends at most one call, so that a backlog of calls cannot
    // delay responses or an interrupt.
    for (Nanos now = start_; !IsOver(now); now = endpoint_.Now()) {
      if (!report_.interrupted && interrupted()) Interrupt(now);
      if (now >= give_up_at_) GiveUp();
      SkipDueBefore(now - schedule_.deadline);
      if (NextSend() <= now) SendNext();
      const auto result =
          endpoint_.Wait(std::min(NextSend(), now + kInterruptPoll));
      if (result.has_value()) Record(*result);
    }
    report_.measured = std::max(measured_until_ - measured_from_, Nanos(0));
    return std::move(report_);
  }

 private:
  bool IsOver(Nanos now) const {
    return now >= measured_until_ && NextDue() == kNever &&
           std::ssize(room_since_) == schedule_.max_outstanding;
  }

  bool IsMeasured(Nanos time) const {
    return time >= measured_from_ && time < measured_until_;
  }

  // Returns when the next call is due, or kNever if the run has no more calls.
  Nanos NextDue() const {
    Nanos due = kNever;
    if (!schedule_.closed_loop()) {
      // The time is computed from the call's number, so that rounding errors do
      // not add up. Whole seconds are computed separately to avoid overflow.
      constexpr Nanos kSecond = std::chrono::seconds(1);
      due = start_ + next_call_ / schedule_.rate * kSecond +
            next_call_ % schedule_.rate * kSecond / schedule_.rate;
    } else if (!room_since_.empty()) {
      due = room_since_.front();
    }
    return due < measured_until_ ? due : kNever;
  }

  Nanos NextSend() const { return room_since_.empty() ? kNever : NextDue(); }

  void SendNext() {
    const Nanos due = NextDue();
    const Nanos room = room_since_.front();
    room_since_.pop_front();
    ++next_call_;
    const Nanos sent = endpoint_.Send(due, schedule_.deadline);
    if (!IsMeasured(due)) return;
    const Nanos delay = sent - std::max(due, room);
    report_.generator_delay.Add(delay);
    report_.total_delay += delay;
    if (delay > kLateAfter) ++report_.late;
    if (room > due) ++report_.held_back;
  }

  void Record(const Endpoint::CallResult& result) {
    room_since_.push_back(result.ended);
    if (result.battles.ok()) {
      AddCall(*result.battles, report_.whole_run);
      if (IsMeasured(result.ended))
        AddCall(*result.battles, report_.throughput);
    }
    if (!IsMeasured(result.due)) return;
    LoadReport::CallsOfKind& kind = report_.kinds[result.kind];
    kind.request_bytes += result.request_bytes;
    if (result.battles.ok()) {
      const Nanos latency =
          result.ended - (schedule_.closed_loop() ? result.sent : result.due);
      report_.latency.Add(latency);
      kind.latency.Add(latency);
      return;
    }
    ++kind.failed;
    const absl::Status& error = result.battles.status();
    LoadReport::Failures& failures =
        report_.errors[{error.code(), text::ReasonOf(error)}];
    if (++failures.calls == 1)
      failures.first_message = std::string(error.message());
  }

  static void AddCall(int64_t battles, LoadReport::Successes& successes) {
    ++successes.calls;
    successes.battles += battles;
  }

  // Counts the calls that were due before `time` as unsent. A closed loop never
  // has such a backlog.
  void SkipDueBefore(Nanos time) {
    if (schedule_.closed_loop()) return;
    for (; NextDue() < time; ++next_call_) {
      if (IsMeasured(NextDue())) ++report_.unsent;
    }
  }

  void Interrupt(Nanos now) {
    report_.interrupted = true;
    measured_until_ = std::min(measured_until_, now);
    give_up_at_ = now + kInterruptGrace;
  }

  void GiveUp() {
    SkipDueBefore(kNever);
    endpoint_.CancelAll();
  }

  const LoadSchedule schedule_;
  Endpoint& endpoint_;
  const Nanos start_;
  const Nanos measured_from_;
  Nanos measured_until_;
  Nanos give_up_at_ = kNever;
  int64_t next_call_ = 0;
  // One entry for each further call that `max_outstanding` allows now: the time
  // at which its place became free. The oldest is first.
  std::deque<Nanos> room_since_;
  LoadReport report_;
};

}  // namespace

int64_t LoadReport::failed() const {
  int64_t count = unsent;
  for (const auto& [cause, failures] : errors) count += failures.calls;
  return count;
}

int64_t LoadReport::refused() const {
  int64_t count = 0;
  for (const auto& [cause, failures] : errors) {
    if (cause.first == absl::StatusCode::kResourceExhausted)
      count += failures.calls;
  }
  return count;
}

LoadReport RunLoad(const LoadSchedule& schedule, Endpoint& endpoint,
                   const std::function<bool()>& interrupted) {
  return LoadRun(schedule, endpoint).Run(interrupted);
}

}  // namespace lanesim::load
