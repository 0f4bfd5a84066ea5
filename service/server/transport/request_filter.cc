#include "service/server/transport/request_filter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "service/net/trailers.h"
#include "service/server/calls/status_details.h"

namespace lanesim::server {
namespace {

using http2::ErrorCode;
using http2::Frame;
using http2::FrameType;

// A message's prefix is one byte for its compression, and four for its length.
constexpr size_t kPrefixBytes = 5;

}  // namespace

RequestFilter::RequestFilter(ReceiveBudget& budget, OnRefusal on_refusal)
    : max_message_bytes_(budget.max_message_bytes),
      on_refusal_(std::move(on_refusal)),
      open_calls_(budget.open_calls,
                  [this](uint32_t id) { RefuseForRoom(id); }),
      reflection_calls_(budget.reflection_calls,
                        [this](uint32_t id) { RefuseForRoom(id); }),
      small_requests_(budget.small_requests,
                      [this](uint32_t id) { RefuseForRoom(id); }),
      large_requests_(budget.large_requests,
                      [this](uint32_t id) { RefuseForRoom(id); }) {}

bool RequestFilter::FromClient(std::string_view bytes, Clock::time_point now) {
  const std::string_view preface = bytes.substr(0, preface_left_);
  to_server_ += preface;
  preface_left_ -= preface.size();
  bytes.remove_prefix(preface.size());

  while (const std::optional<Frame> frame = client_frames_.Next(bytes)) {
    if (frame->type == FrameType::kData) CountData(*frame, now);
    // Even a refused call's frames are passed on. gRPC drops its data unread,
    // but needs it for flow control, and its headers for their compression.
    frame->AppendTo(to_server_);
    if (frame->type == FrameType::kHeaders) {
      const std::optional<http2::RequestHeaders> headers =
          headers_.Read(*frame);
      if (!headers.has_value()) return false;
      if (frame->stream > last_stream_) Open(frame->stream, *headers, now);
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

void RequestFilter::Open(uint32_t id, const http2::RequestHeaders& headers,
                         Clock::time_point now) {
  last_stream_ = id;
  if (id > last_promised_ || streams_.size() >= kMaxStreams) {
    Reset(id, ErrorCode::kRefusedStream);
    return;
  }
  const std::string path = headers.path.value_or("");
  streams_[id] = {.is_built_in = path.starts_with("/grpc.")};
  if (headers.bytes > kMaxHeaderBytes) {
    Refuse(id, RefusalReason::kTooLarge,
           absl::StrCat("the call's headers have ", headers.bytes,
                        " bytes, and the limit is ", kMaxHeaderBytes),
           /*retry_ms=*/-1);
    return;
  }
  FairShare::ClaimSet& claim_set =
      path.starts_with("/grpc.reflection.") ? reflection_calls_ : open_calls_;
  if (!claim_set.Take(id, 1, now)) RefuseForRoom(id);
}

void RequestFilter::CountData(const Frame& frame, Clock::time_point now) {
  const auto found = streams_.find(frame.stream);
  if (found == streams_.end()) return;
  Stream& stream = found->second;
  reflection_calls_.NoteProgress(frame.stream, now);
  stream.bytes_since_progress += std::ssize(frame.payload);
  if (stream.bytes_since_progress >= ReceiveBudget::kProgressBytes) {
    stream.bytes_since_progress = 0;
    large_requests_.NoteProgress(frame.stream, now);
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
      ReleaseRequest(frame.stream);
    }
  }
}

// Returns false if it has refused the call, and `stream` is then gone.
bool RequestFilter::BeginMessage(uint32_t id, Stream& stream,
                                 Clock::time_point now) {
  stream.message_bytes_left =
      http2::ReadNumber(std::string_view(stream.prefix).substr(1));
  stream.prefix.clear();
  const int64_t limit =
      stream.is_built_in ? kMaxBuiltInMessageBytes : max_message_bytes_;
  if (stream.message_bytes_left > limit) {
    // The message starts with gRPC's own wording, which clients recognize.
    Refuse(
        id, RefusalReason::kTooLarge,
        absl::StrCat("Received message larger than max (",
                     stream.message_bytes_left, " vs. ", limit, ")",
                     stream.is_built_in
                         ? ""
                         : "; split the request, or raise --max-request-bytes"),
        /*retry_ms=*/-1);
    return false;
  }
  stream.held_bytes +=
      static_cast<int64_t>(kPrefixBytes) + stream.message_bytes_left;
  ReleaseRequest(id);
  FairShare::ClaimSet& claim_set =
      stream.held_bytes <= ReceiveBudget::kMaxSmallBytes ? small_requests_
                                                         : large_requests_;
  if (claim_set.Take(id, stream.held_bytes, now)) return true;
  RefuseForRoom(id);
  return false;
}

void RequestFilter::RefuseForRoom(uint32_t id) {
  const int retry_ms = RetryDelayMs(
      /*live=*/streams_[id].held_bytes <= ReceiveBudget::kMaxSmallBytes);
  Refuse(id, RefusalReason::kNoRoom,
         absl::StrCat("the server is busy: it has no room to receive the "
                      "request; retry in ",
                      retry_ms, " ms"),
         retry_ms);
}

void RequestFilter::Refuse(uint32_t id, RefusalReason reason,
                           const std::string& message, int retry_ms) {
  http2::HeaderFields fields;
  if (!streams_[id].has_response_headers)
    fields = {{":status", "200"}, {"content-type", "application/grpc"}};
  fields.emplace_back(
      "grpc-status",
      absl::StrCat(static_cast<int>(absl::StatusCode::kResourceExhausted)));
  fields.emplace_back("grpc-message", message);
  fields.emplace_back(net::kRetryTrailer, absl::StrCat(retry_ms));
  http2::AppendLastHeaders(id, fields, OwnFrames(), lowered_table_size_);
  // After a complete response, NO_ERROR asks the client to stop sending.
  Reset(id, ErrorCode::kNone);
  on_refusal_(reason, message);
}

void RequestFilter::Reset(uint32_t id, ErrorCode code_for_client) {
  http2::AppendReset(id, code_for_client, OwnFrames());
  http2::AppendReset(id, ErrorCode::kCancel, to_server_);
  Forget(id);
}

void RequestFilter::ReleaseRequest(uint32_t id) {
  small_requests_.Release(id);
  large_requests_.Release(id);
}

void RequestFilter::Forget(uint32_t id) {
  ReleaseRequest(id);
  open_calls_.Release(id);
  reflection_calls_.Release(id);
  streams_.erase(id);
}

}  // namespace lanesim::server
