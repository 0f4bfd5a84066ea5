#include "service/client/spread.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/backlog.h"
#include "service/client/excerpt.h"
#include "service/client/joiner.h"
#include "service/client/layout.h"
#include "service/client/part_sizer.h"
#include "service/client/patience.h"
#include "service/client/slots.h"
#include "service/client/stream_reader.h"
#include "service/client/streams.h"
#include "sim/batch/sink.h"
#include "sim/text/quote.h"

namespace lanesim::client {
namespace {

// About 2 MiB of a request.
constexpr int64_t kMaxListedPerStream = 100'000;
constexpr Streams::Time kLongestWait = std::chrono::milliseconds(100);

class SpreadRun {
 public:
  SpreadRun(Streams& streams, const v1::BatchSimulateRequest& request,
            batch::Sink& sink, const SpreadOptions& options)
      : streams_(streams),
        options_(options),
        layout_(request),
        backlog_(layout_.step_count(), options.max_waiting_bytes),
        joiner_(layout_, sink),
        sizer_(request.detail()),
        patience_(streams.name(), options.give_up_after, Now()) {}

  ~SpreadRun() {
    for (const auto& [number, stream] : open_) streams_.Close(number);
  }

  absl::Status Run() {
    absl::Status status;
    while (status.ok() && !backlog_.empty()) {
      OpenStreams();
      if (std::optional<Streams::Event> event = Wait()) {
        status =
            event->message.has_value() ? TakeMessage(*event) : TakeEnd(*event);
      }
      if (status.ok()) status = Deliver();
      if (status.ok()) status = patience_.Check(Now());
    }
    return status;
  }

 private:
  using Time = Streams::Time;

  struct Stream {
    Backlog::Part& part;
    StreamReader reader;
    Time opened;
    Effort effort;
  };

  // Stands still while the servers cannot be to blame.
  Time Now() { return streams_.Now() - not_counted_; }

  std::optional<Streams::Event> Wait() {
    const Time now = Now();
    const Time until = slots_.NextWake(now + kLongestWait);
    std::optional<Streams::Event> event = streams_.Wait(until + not_counted_);
    // The process was suspended.
    not_counted_ += std::max(Time(0), Now() - now - 10 * kLongestWait);
    return event;
  }

  void OpenStreams() {
    while (slots_.HasRoom(std::ssize(open_), Now())) {
      Backlog::Part* const part = backlog_.Wanting();
      if (part == nullptr) return;
      backlog_.Cut(*part, EndOfStreamFrom(part->steps.begin));
      part->taken = true;
      const Excerpt excerpt(layout_, part->steps);
      v1::StreamBatchRequest request = excerpt.Request();
      if (versions_.has_value()) {
        request.mutable_batch()->set_catalog_version(versions_->catalog);
      }
      open_.emplace(streams_.Open(request),
                    Stream{*part, StreamReader(excerpt), Now(), {}});
    }
  }

  int64_t EndOfStreamFrom(int64_t step) const {
    const int64_t end =
        step + std::min(sizer_.steps(), layout_.step_count() - step);
    const int64_t too_far = layout_.IndexAt(step) + kMaxListedPerStream;
    return too_far < layout_.request().matchups_size()
               ? std::min(end, layout_.FirstStep(too_far))
               : end;
  }

  absl::Status TakeMessage(Streams::Event& event) {
    Stream& stream = open_.at(event.stream);
    const bool first = !stream.reader.versions().has_value();
    absl::StatusOr<Piece> piece =
        stream.reader.Read(std::exchange(event.message, {}).value_or(""));
    if (!piece.ok()) return piece.status();
    if (first) {
      if (const absl::Status same = Agree(stream.reader); !same.ok()) {
        Note(Setback::kUnsuitable, same, std::nullopt);
        Close(event.stream);
        return absl::OkStatus();
      }
      slots_.Accepted(event.peer);
      patience_.Accepted();
      stream.effort.set_up = Now() - stream.opened;
    }
    if (piece->steps.size() == 0) return absl::OkStatus();

    Effort& effort = stream.effort;
    effort.steps += piece->steps.size();
    effort.bytes += piece->bytes();
    effort.playing = Now() - stream.opened - effort.set_up;
    slots_.Progressed();
    patience_.Progressed(Now());
    if (options_.on_progress) options_.on_progress(piece->steps.size());
    backlog_.Add(stream.part, *std::move(piece));
    if (stream.part.steps.size() > 0 &&
        (backlog_.Overflows(stream.part) || IsStraggling(stream))) {
      Close(event.stream);
    }
    return absl::OkStatus();
  }

  // Whether what it has left would be better cut up among the servers.
  bool IsStraggling(const Stream& stream) const {
    return slots_.servers() > 1 &&
           stream.effort.playing > 4 * stream.effort.Aim() &&
           stream.part.steps.size() > stream.effort.steps;
  }

  // Checks the versions of a stream's first message, or adopts them.
  absl::Status Agree(const StreamReader& reader) {
    const Versions offered = reader.versions().value_or(Versions());
    const std::string& pin = layout_.request().catalog_version();
    const Versions wanted = versions_.value_or(
        Versions{pin.empty() ? offered.catalog : pin, offered.rules});
    if (offered != wanted) {
      return absl::FailedPreconditionError(absl::StrCat(
          "a server has catalog ", text::Quote(offered.catalog), " and rules ",
          offered.rules, ", and the batch has catalog ",
          text::Quote(wanted.catalog), " and rules ", wanted.rules));
    }
    if (!versions_.has_value() && options_.on_versions) {
      options_.on_versions(wanted.catalog, wanted.rules);
    }
    versions_ = wanted;
    return absl::OkStatus();
  }

  absl::Status TakeEnd(const Streams::Event& end) {
    const Stream stream = Release(end.stream);
    if (stream.reader.versions().has_value() && stream.part.steps.size() == 0) {
      return absl::OkStatus();
    }
    if (end.status.ok()) return BadAnswer("it ends before its last result");
    const Excerpt& excerpt = stream.reader.excerpt();
    const Setback setback = SetbackOf(end);
    if (setback != Setback::kTooLarge && setback != Setback::kFinal) {
      Note(setback, end.status, end.retry_after);
    } else if (setback == Setback::kFinal ||
               !sizer_.StayBelow(excerpt.steps().size())) {
      stream.part.error = excerpt.Renumber(end.status);
    }
    return absl::OkStatus();
  }

  void Note(Setback setback, const absl::Status& error,
            std::optional<Time> hint) {
    patience_.Failed(setback, error);
    slots_.Failed(Now(), hint);
  }

  void Close(int64_t number) {
    streams_.Close(number);
    Release(number);
  }

  // What its part has left goes to another stream.
  Stream Release(int64_t number) {
    Stream stream = std::move(open_.extract(number).mapped());
    stream.part.taken = false;
    sizer_.Learn(stream.effort,
                 options_.max_waiting_bytes / (4 * slots_.count()));
    return stream;
  }

  absl::Status Deliver() {
    // Before then no part is finished, not even that of an empty batch.
    if (!versions_.has_value()) return backlog_.error();
    while (const std::optional<Piece> piece = backlog_.Pop()) {
      const Time before = Now();
      absl::Status status = joiner_.Deliver(*piece);
      if (!status.ok()) return status;
      not_counted_ += Now() - before;
    }
    return backlog_.error();
  }

  Streams& streams_;
  const SpreadOptions& options_;
  Time not_counted_{0};
  const Layout layout_;
  Backlog backlog_;
  Joiner joiner_;
  PartSizer sizer_;
  Slots slots_;
  Patience patience_;
  std::optional<Versions> versions_;
  std::map<int64_t, Stream> open_;
};

}  // namespace

absl::Status Spread(Streams& streams, const v1::BatchSimulateRequest& request,
                    batch::Sink& sink, const SpreadOptions& options) {
  if (const auto steps = CountSteps(request); !steps.ok()) {
    return steps.status();
  }
  return SpreadRun(streams, request, sink, options).Run();
}

}  // namespace lanesim::client
