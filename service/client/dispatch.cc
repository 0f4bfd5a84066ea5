#include "service/client/dispatch.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/reorder_buffer.h"
#include "service/client/result_merger.h"
#include "service/client/retry_policy.h"
#include "service/client/step_map.h"
#include "service/client/stream_limiter.h"
#include "service/client/stream_reader.h"
#include "service/client/stream_sizer.h"
#include "service/client/stream_transport.h"
#include "service/client/sub_batch.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/batch/sink.h"
#include "sim/engine/inputs.h"

namespace lanesim::client {
namespace {

// This many listed matchups take about 2 MiB of a request.
constexpr int64_t kMaxListedPerStream = 100'000;
constexpr StreamTransport::Time kLongestWait = std::chrono::milliseconds(100);

class BatchDispatcher {
 public:
  BatchDispatcher(StreamTransport& transport,
                  const v1::BatchSimulateRequest& request, batch::Sink& sink,
                  const RemoteBatchOptions& options)
      : transport_(transport),
        options_(options),
        recipe_(options.catalog.value_or(
            CatalogRecipe{.base_version = request.catalog_version(),
                          .changes = request.catalog_changes()})),
        step_map_(request),
        buffer_(step_map_.step_count(), options.max_waiting_bytes),
        merger_(step_map_, sink),
        sizer_(request.detail()),
        retry_policy_(transport.name(), options.give_up_after, Now()) {}

  ~BatchDispatcher() {
    for (const auto& [number, stream] : open_) transport_.Close(number);
  }

  absl::Status Run() {
    while (!buffer_.empty()) {
      OpenStreams();
      if (std::optional<StreamTransport::Event> event = Wait()) {
        RETURN_IF_ERROR(event->message.has_value() ? OnMessage(*event)
                                                   : OnEnd(*event));
      }
      RETURN_IF_ERROR(Deliver());
      RETURN_IF_ERROR(retry_policy_.Check(Now()));
    }
    return absl::OkStatus();
  }

 private:
  using Time = StreamTransport::Time;

  struct Stream {
    ReorderBuffer::Segment& segment;
    StreamReader reader;
    Time opened;
    StreamProgress progress;
  };

  // This clock leaves out time that the servers did not cause: time spent in
  // the sink, and time for which this process was suspended.
  Time Now() { return transport_.Now() - not_counted_; }

  std::optional<StreamTransport::Event> Wait() {
    const Time now = Now();
    const Time until = limiter_.NextWake(now + kLongestWait);
    std::optional<StreamTransport::Event> event =
        transport_.Wait(until + not_counted_);
    // A wait that took far longer than asked means the process was suspended.
    not_counted_ += std::max(Time(0), Now() - now - 10 * kLongestWait);
    return event;
  }

  void OpenStreams() {
    while (limiter_.HasRoom(std::ssize(open_), Now())) {
      ReorderBuffer::Segment* const segment = buffer_.NextUnassigned();
      if (segment == nullptr) return;
      buffer_.Split(*segment, EndOfStreamFrom(segment->steps.begin));
      segment->assigned = true;
      const SubBatch sub_batch(step_map_, segment->steps);
      v1::StreamBatchRequest request = sub_batch.Request();
      request.mutable_batch()->set_catalog_version(recipe_.base_version);
      *request.mutable_batch()->mutable_catalog_changes() = recipe_.changes;
      open_.emplace(transport_.Open(request),
                    Stream{*segment, StreamReader(sub_batch), Now(), {}});
    }
  }

  int64_t EndOfStreamFrom(int64_t step) const {
    const int64_t end =
        step + std::min(sizer_.steps(), step_map_.step_count() - step);
    const int64_t too_far = step_map_.IndexAt(step) + kMaxListedPerStream;
    return too_far < step_map_.request().matchups_size()
               ? std::min(end, step_map_.FirstStep(too_far))
               : end;
  }

  absl::Status OnMessage(StreamTransport::Event& event) {
    Stream& stream = open_.at(event.stream);
    const bool first = !stream.reader.versions().has_value();
    ASSIGN_OR_RETURN(
        ResultChunk chunk,
        stream.reader.Read(std::exchange(event.message, {}).value_or("")));
    if (first) {
      if (const absl::Status same = CheckVersions(stream.reader); !same.ok()) {
        RecordFailure(FailureKind::kUnsuitable, same, std::nullopt);
        Close(event.stream);
        return absl::OkStatus();
      }
      limiter_.Accepted(event.peer);
      retry_policy_.Accepted();
      stream.progress.set_up = Now() - stream.opened;
    }
    if (chunk.steps.size() == 0) return absl::OkStatus();

    StreamProgress& progress = stream.progress;
    progress.steps += chunk.steps.size();
    progress.bytes += chunk.bytes();
    progress.playing = Now() - stream.opened - progress.set_up;
    limiter_.Progressed();
    retry_policy_.Progressed(Now());
    if (options_.on_progress) options_.on_progress(chunk.steps.size());
    buffer_.Add(stream.segment, std::move(chunk));
    if (stream.segment.steps.size() > 0 &&
        (buffer_.Overflows(stream.segment) || IsStraggling(stream))) {
      Close(event.stream);
    }
    return absl::OkStatus();
  }

  // Whether a stream is so slow that its remaining steps should be divided
  // among the servers.
  bool IsStraggling(const Stream& stream) const {
    return limiter_.servers() > 1 &&
           stream.progress.playing > 4 * stream.progress.TargetDuration() &&
           stream.segment.steps.size() > stream.progress.steps;
  }

  // Checks the versions in a stream's first message against the batch's. The
  // first stream that passes sets the batch's versions.
  absl::Status CheckVersions(const StreamReader& reader) {
    const ServerVersions offered = reader.versions().value_or(ServerVersions());
    const ServerVersions wanted = versions_.value_or(Narrowed(offered));
    if (offered != wanted) {
      return absl::FailedPreconditionError(
          absl::StrCat("a server has ", Describe(offered),
                       ", and the batch has ", Describe(wanted)));
    }
    if (!versions_.has_value() && options_.on_versions)
      options_.on_versions(wanted);
    versions_ = wanted;
    recipe_.base_version =
        recipe_.changes.empty() ? wanted.catalog : wanted.base_catalog;
    return absl::OkStatus();
  }

  // Replaces those of a server's versions that the caller has chosen.
  ServerVersions Narrowed(ServerVersions versions) const {
    if (!recipe_.base_version.empty()) {
      (recipe_.changes.empty() ? versions.catalog : versions.base_catalog) =
          recipe_.base_version;
    }
    if (options_.catalog.has_value()) {
      versions.catalog = recipe_.version;
      versions.rules = engine::kRulesVersion;
    }
    return versions;
  }

  static std::string Describe(const ServerVersions& versions) {
    return absl::StrCat(
        "catalog ", text::Quote(versions.catalog),
        versions.base_catalog.empty()
            ? ""
            : " (changed from " + text::Quote(versions.base_catalog) + ")",
        " and rules ", versions.rules);
  }

  absl::Status OnEnd(const StreamTransport::Event& end) {
    const Stream stream = Release(end.stream);
    if (stream.reader.versions().has_value() &&
        stream.segment.steps.size() == 0) {
      return absl::OkStatus();
    }
    if (end.status.ok()) return ProtocolError("it ends before its last result");
    const SubBatch& sub_batch = stream.reader.sub_batch();
    const FailureKind kind = ClassifyFailure(end);
    if (kind != FailureKind::kTooLarge && kind != FailureKind::kFinal) {
      RecordFailure(kind, end.status, end.retry_after);
    } else if (kind == FailureKind::kFinal ||
               !sizer_.StayBelow(sub_batch.steps().size())) {
      stream.segment.error = sub_batch.Renumber(end.status);
    }
    return absl::OkStatus();
  }

  void RecordFailure(FailureKind kind, const absl::Status& error,
                     std::optional<Time> hint) {
    retry_policy_.Failed(kind, error);
    if (hint.has_value()) retry_policy_.AskedToWait(Now());
    limiter_.Failed(Now(), hint);
  }

  void Close(int64_t number) {
    transport_.Close(number);
    Release(number);
  }

  // Forgets a stream, so that another can take its segment's remaining steps.
  Stream Release(int64_t number) {
    Stream stream = std::move(open_.extract(number).mapped());
    stream.segment.assigned = false;
    sizer_.Learn(stream.progress,
                 options_.max_waiting_bytes / (4 * limiter_.count()));
    return stream;
  }

  absl::Status Deliver() {
    // Until a server has accepted a stream, no segment counts as finished, not
    // even that of an empty batch.
    if (!versions_.has_value()) return buffer_.error();
    while (const std::optional<ResultChunk> chunk = buffer_.Pop()) {
      const Time before = Now();
      RETURN_IF_ERROR(merger_.Deliver(*chunk));
      not_counted_ += Now() - before;
    }
    return buffer_.error();
  }

  StreamTransport& transport_;
  const RemoteBatchOptions& options_;
  Time not_counted_{0};
  // If the base version is empty, the first server to answer sets it.
  CatalogRecipe recipe_;
  const StepMap step_map_;
  ReorderBuffer buffer_;
  ResultMerger merger_;
  StreamSizer sizer_;
  StreamLimiter limiter_;
  RetryPolicy retry_policy_;
  std::optional<ServerVersions> versions_;
  std::map<int64_t, Stream> open_;
};

}  // namespace

absl::Status DispatchBatch(StreamTransport& transport,
                           const v1::BatchSimulateRequest& request,
                           batch::Sink& sink,
                           const RemoteBatchOptions& options) {
  RETURN_IF_ERROR(CountSteps(request).status());
  return BatchDispatcher(transport, request, sink, options).Run();
}

}  // namespace lanesim::client
