#include "service/server/transport/request_filter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "service/server/calls/call_headers.h"
#include "service/server/calls/method.h"
#include "service/server/calls/relay_note.h"
#include "service/server/calls/triage.h"

namespace lanesim::server {
namespace {

using http2::ErrorCode;
using http2::Frame;
using http2::FrameType;

// A message's prefix is one byte for its compression, and four for its length.
constexpr size_t kPrefixBytes = 5;

bool IsBatchMethod(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name == NameOf(Method::kBatchSimulate) ||
         name == NameOf(Method::kStreamBatch) ||
         name == NameOf(Method::kValidateDecks) ||
         name == NameOf(Method::kOdds) || name == NameOf(Method::kSimulateRuns);
}

}  // namespace

RequestFilter::RequestFilter(ReceiveBudget& budget, std::string address,
                             OnRefusal on_refusal)
    : max_message_bytes_(budget.max_message_bytes),
      address_(std::move(address)),
      on_refusal_(std::move(on_refusal)),
      open_calls_(ClaimsIn(budget.open_calls)),
      reflection_calls_(ClaimsIn(budget.reflection_calls)),
      small_requests_(ClaimsIn(budget.small_requests)),
      small_batches_(ClaimsIn(budget.small_batches)),
      steps_(ClaimsIn(budget.steps)),
      large_requests_(ClaimsIn(budget.large_requests)) {}

bool RequestFilter::FromClient(std::string_view bytes, Clock::time_point now) {
  const std::string_view preface = bytes.substr(0, preface_left_);
  to_server_ += preface;
  preface_left_ -= preface.size();
  bytes.remove_prefix(preface.size());

  while (const std::optional<Frame> frame = client_frames_.Next(bytes)) {
    if (frame->type == FrameType::kData) CountData(*frame, now);
    // Even a refused call's frames are passed on. gRPC drops its data unread,
    // but needs it for flow control, and its headers for their compression.
    if (frame->type != FrameType::kHeaders) {
      frame->AppendTo(to_server_);
    } else if (!PassHeaders(*frame, now)) {
      return false;
    }
    if (frame->type == FrameType::kSettings) {
      if (const std::optional<uint32_t> size = http2::LoweredTableSize(*frame))
        lowered_table_size_ = size;
    }
    if (frame->type == FrameType::kResetStream) Forget(frame->stream);
  }
  return !client_frames_.failed();
}

bool RequestFilter::FromServer(std::string_view bytes) {
  while (const std::optional<Frame> frame = server_frames_.Next(bytes)) {
    if (frame->type == FrameType::kGoAway) {
      if (draining_) continue;
      last_promised_ = http2::ReadNumber(frame->payload.substr(0, 4));
      while (has_open_calls() && streams_.rbegin()->first > last_promised_)
        Forget(streams_.rbegin()->first);
    }
    frame->AppendTo(to_client_);
    if (!std::exchange(has_settings_, true))
      to_client_ += std::exchange(early_frames_, {});

    if (frame->type == FrameType::kHeaders) lowered_table_size_.reset();
    if (frame->ends_stream() || frame->type == FrameType::kResetStream) {
      Forget(frame->stream);
    } else if (frame->type == FrameType::kHeaders) {
      const auto found = streams_.find(frame->stream);
      if (found != streams_.end()) found->second.has_response_headers = true;
    }
  }
  return !server_frames_.failed();
}

void RequestFilter::Drain() {
  draining_ = true;
  last_promised_ = std::min(last_promised_, last_stream_);
  http2::AppendGoAway(last_promised_, OwnFrames());
}

bool RequestFilter::PassHeaders(const Frame& frame, Clock::time_point now) {
  // gRPC must read the same calls as the filter, or a client could hide the
  // note and pass off its own. gRPC skips a stream with an even ID, which
  // HTTP/2 forbids, and would take padding for fields, so it gets none.
  std::optional<http2::RequestHeaders> headers = headers_.Read(frame);
  if (!headers.has_value() || frame.stream % 2 == 0) return false;
  const RelayNote note = {headers->accepts_gzip, address_, certificate_name_};
  http2::AppendField(kRelayNoteHeader, http2::BinaryValue(note.Encode()),
                     headers->block);
  http2::AppendHeaders(frame.stream, headers->block, frame.ends_stream(),
                       to_server_);
  if (frame.stream > last_stream_) Open(frame.stream, *headers, now);
  return true;
}

RequestFilter::Stream RequestFilter::NewStream(
    const http2::RequestHeaders& headers) const {
  const std::string path = headers.path.value_or("");
  Stream stream = {
      .is_built_in = path.starts_with("/grpc."),
      .is_batch = IsBatchMethod(path) || IsBackgroundPriority(headers.priority),
      .caller = certificate_name_.empty()
                    ? headers.caller.substr(0, kMaxCallerBytes)
                    : certificate_name_};
  const bool is_named = !stream.caller.empty();
  if (!is_named) stream.caller = address_;
  stream.holder = absl::StrCat(stream.is_batch ? "b" : "-",
                               is_named ? "n" : "-", stream.caller);
  if (!headers.request_id.empty())
    stream.request_id = RequestIdFor(headers.request_id);
  return stream;
}

void RequestFilter::Open(uint32_t id, const http2::RequestHeaders& headers,
                         Clock::time_point now) {
  last_stream_ = id;
  if (id > last_promised_ || streams_.size() >= kMaxStreams) {
    Reset(id, ErrorCode::kRefusedStream);
    return;
  }
  const Stream& stream = streams_[id] = NewStream(headers);
  FairShare::ClaimSet& claim_set =
      headers.path.value_or("").starts_with("/grpc.reflection.")
          ? reflection_calls_
          : open_calls_;
  if (headers.bytes > kMaxHeaderBytes) {
    Refuse(id, Refusal::TooLarge(
                   absl::StrCat("the call's headers have ", headers.bytes,
                                " bytes, and the limit is ", kMaxHeaderBytes)));
  } else if (!headers.encoding.empty() && headers.encoding != "identity" &&
             headers.encoding != "gzip") {
    Refuse(id, Refusal::Compression(headers.encoding, stream.is_built_in
                                                          ? "identity"
                                                          : "identity, gzip"));
  } else if (!claim_set.Take(id, stream.holder, 1, now)) {
    RefuseForRoom(id);
  }
}

void RequestFilter::CountData(const Frame& frame, Clock::time_point now) {
  const auto found = streams_.find(frame.stream);
  if (found == streams_.end()) return;
  Stream& stream = found->second;
  reflection_calls_.NoteProgress(frame.stream, now);
  stream.bytes_since_progress += std::ssize(frame.payload);
  if (stream.bytes_since_progress >= ReceiveBudget::kProgressBytes &&
      stream.room != nullptr) {
    stream.bytes_since_progress = 0;
    stream.room->NoteProgress(frame.stream, now);
  }
  for (std::string_view rest = frame.payload; !rest.empty();) {
    if (stream.message_bytes_left == 0) {
      const std::string_view taken =
          rest.substr(0, kPrefixBytes - stream.prefix.size());
      stream.prefix += taken;
      rest.remove_prefix(taken.size());
      if (stream.prefix.size() < kPrefixBytes ||
          !BeginMessage(frame.stream, stream, now))
        return;
    }
    const int64_t taken = std::min(stream.message_bytes_left, std::ssize(rest));
    rest.remove_prefix(taken);
    stream.message_bytes_left -= taken;
    if (stream.message_bytes_left == 0 && !stream.has_first_message) {
      stream.has_first_message = true;
      stream.held_bytes = 0;
      ReleaseRequest(frame.stream, stream);
    }
  }
}

// Returns false if it has refused the call, and `stream` is then gone.
bool RequestFilter::BeginMessage(uint32_t id, Stream& stream,
                                 Clock::time_point now) {
  // Only lanesim's own methods inflate their requests.
  if (stream.is_built_in && stream.prefix[0] != 0) {
    Refuse(id, Refusal::Compression("gzip", "identity"));
    return false;
  }
  stream.message_bytes_left =
      http2::ReadNumber(std::string_view(stream.prefix).substr(1));
  stream.prefix.clear();
  const int64_t limit =
      stream.is_built_in ? kMaxBuiltInMessageBytes : max_message_bytes_;
  if (stream.message_bytes_left > limit) {
    // The message starts with gRPC's own wording, which clients recognize.
    Refuse(id, Refusal::TooLarge(absl::StrCat(
                   "Received message larger than max (",
                   stream.message_bytes_left, " vs. ", limit, ")",
                   stream.is_built_in
                       ? ""
                       : "; split the request, or raise --max-request-bytes")));
    return false;
  }
  stream.held_bytes +=
      static_cast<int64_t>(kPrefixBytes) + stream.message_bytes_left;
  ReleaseRequest(id, stream);
  stream.room = &RoomFor(stream);
  if (stream.room->Take(id, stream.holder, stream.held_bytes, now)) return true;
  RefuseForRoom(id);
  return false;
}

int64_t RequestFilter::AwaitedBytes() const {
  int64_t bytes = 0;
  for (const auto& [id, stream] : streams_) bytes += stream.message_bytes_left;
  return bytes;
}

FairShare::ClaimSet& RequestFilter::RoomFor(const Stream& stream) {
  if (stream.held_bytes <= ReceiveBudget::kMaxSmallBytes)
    return stream.is_batch ? small_batches_ : small_requests_;
  return !stream.is_batch && stream.held_bytes <= kMaxStepBytes
             ? steps_
             : large_requests_;
}

FairShare::ClaimSet RequestFilter::ClaimsIn(FairShare& share) {
  return {share, [this](uint32_t id) { RefuseForRoom(id); }};
}

void RequestFilter::RefuseForRoom(uint32_t id) {
  Refuse(id, Refusal::NoRoom(/*live=*/streams_[id].room != &large_requests_));
}

void RequestFilter::Refuse(uint32_t id, Refusal refusal) {
  const Stream& stream = streams_[id];
  refusal.caller = stream.caller;
  refusal.request_id = RequestIdFor(stream.request_id);
  http2::HeaderFields fields;
  if (!stream.has_response_headers)
    fields = {{":status", "200"}, {"content-type", "application/grpc"}};
  refusal.AppendTrailers(fields);
  http2::AppendLastHeaders(id, fields, OwnFrames(), lowered_table_size_);
  // After a complete response, NO_ERROR asks the client to stop sending.
  Reset(id, ErrorCode::kNone);
  on_refusal_(refusal);
}

void RequestFilter::Reset(uint32_t id, ErrorCode code_for_client) {
  http2::AppendReset(id, code_for_client, OwnFrames());
  http2::AppendReset(id, ErrorCode::kCancel, to_server_);
  Forget(id);
}

void RequestFilter::ReleaseRequest(uint32_t id, Stream& stream) {
  if (stream.room != nullptr) std::exchange(stream.room, nullptr)->Release(id);
}

void RequestFilter::Forget(uint32_t id) {
  const auto found = streams_.find(id);
  if (found == streams_.end()) return;
  ReleaseRequest(id, found->second);
  open_calls_.Release(id);
  reflection_calls_.Release(id);
  streams_.erase(found);
}

}  // namespace lanesim::server
