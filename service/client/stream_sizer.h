// How many steps one stream should ask for. A battle's cost and the size of its
// result each vary a thousandfold, so it follows what earlier streams have met.

#ifndef LANESIM_SERVICE_CLIENT_STREAM_SIZER_H_
#define LANESIM_SERVICE_CLIENT_STREAM_SIZER_H_

#include <cstdint>

#include "lanesim/v1/batch.pb.h"
#include "service/client/stream_transport.h"

namespace lanesim::client {

// What a stream has done so far.
struct StreamProgress {
  // How long it ought to play: briefly, so that servers end together, but long
  // enough to be worth its set-up.
  StreamTransport::Time TargetDuration() const;

  int64_t steps = 0;
  int64_t bytes = 0;
  // Until its first message, and since.
  StreamTransport::Time set_up{0};
  StreamTransport::Time playing{0};
};

// Not thread-safe.
class StreamSizer {
 public:
  explicit StreamSizer(v1::Detail detail)
      : steps_(detail == v1::DETAIL_REPLAY ? 16 : 1024) {}

  int64_t steps() const { return steps_; }

  // Aims for a stream like this one, with at most `max_bytes` of results.
  void Learn(const StreamProgress& progress, int64_t max_bytes);

  // After a stream of `steps` was past a server's limit. False if no stream can
  // be smaller.
  bool StayBelow(int64_t steps);

 private:
  int64_t steps_;
  // To begin with, a sixth of a server's default limit.
  int64_t max_steps_ = 1 << 24;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STREAM_SIZER_H_
