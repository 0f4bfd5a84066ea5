// Holds a call's request as gRPC delivered it, which may be in pieces and
// gzipped, until the call needs its bytes.

#ifndef LANESIM_SERVICE_SERVER_CALLS_RECEIVED_REQUEST_H_
#define LANESIM_SERVICE_SERVER_CALLS_RECEIVED_REQUEST_H_

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "grpcpp/support/byte_buffer.h"
#include "lanesim/v1/error.pb.h"
#include "service/net/byte_buffer.h"
#include "service/server/calls/message_gzip.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"

namespace lanesim::server {

// Not thread-safe.
class ReceivedRequest {
 public:
  // This takes over the buffer so that it can free it early. gRPC would keep it
  // until the call ends.
  explicit ReceivedRequest(const grpc::ByteBuffer& buffer)
      : has_arrived_(buffer.Valid()),
        is_gzipped_(net::IsMarkedAsGzip(buffer) && buffer.Length() > 0),
        size_(static_cast<int64_t>(buffer.Length())) {
    pieces_.Swap(const_cast<grpc::ByteBuffer*>(&buffer));
  }

  // This is false if the call ended before its request arrived.
  bool has_arrived() const { return has_arrived_; }

  // Learns the size of a gzipped request without inflating it, and refuses one
  // of over `max_bytes`. Call it once, before the functions below.
  absl::Status Measure(int64_t max_bytes) {
    if (!is_gzipped_) return absl::OkStatus();
    ASSIGN_OR_RETURN(
        const int64_t inflated,
        StatedSize(net::LastBytes(pieces_, kGzipSizeBytes), pieces_.Length()));
    if (inflated > max_bytes) {
      return text::WithReason(
          v1::REASON_REQUEST_TOO_LARGE,
          absl::ResourceExhaustedError(absl::StrCat(
              "the request inflates to ", inflated, " bytes, and the limit is ",
              max_bytes, "; split the request, or raise --max-request-bytes")));
    }
    size_ = std::max(size_, inflated);
    return absl::OkStatus();
  }

  // Returns the greater of the sizes before and after inflating.
  int64_t size() const { return size_; }

  // Returns the inflated bytes, which are valid until Drop. It may pause, and
  // fails as InflateRequest does.
  absl::StatusOr<std::string_view> Join() {
    if (pieces_.Valid()) {
      net::AppendTo(pieces_, joined_);
      pieces_.Clear();
    }
    if (is_gzipped_) {
      ASSIGN_OR_RETURN(joined_, InflateRequest(joined_));
      is_gzipped_ = false;
    }
    return joined_;
  }

  void Drop() {
    pieces_.Clear();
    std::string().swap(joined_);
  }

 private:
  const bool has_arrived_;
  bool is_gzipped_;
  int64_t size_;
  grpc::ByteBuffer pieces_;
  std::string joined_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_RECEIVED_REQUEST_H_
