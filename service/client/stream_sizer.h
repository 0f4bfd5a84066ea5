// Chooses how many steps each stream of a remote batch asks for. A battle's
// cost and the size of its result each vary a thousandfold, so the choice is
// based on what earlier streams measured.

#ifndef LANESIM_SERVICE_CLIENT_STREAM_SIZER_H_
#define LANESIM_SERVICE_CLIENT_STREAM_SIZER_H_

#include <cstdint>

#include "lanesim/v1/batch.pb.h"
#include "service/client/stream_transport.h"

namespace lanesim::client {

// What a stream has done so far.
struct StreamProgress {
  // How long a stream should play: briefly, so that the servers finish
  // together, but long enough to be worth its set-up time.
  StreamTransport::Time TargetDuration() const;

  int64_t steps = 0;
  int64_t bytes = 0;
  // The time until the stream's first message, and the time since then.
  StreamTransport::Time set_up{0};
  StreamTransport::Time playing{0};
};

// Not thread-safe.
class StreamSizer {
 public:
  explicit StreamSizer(v1::Detail detail)
      : steps_(detail == v1::DETAIL_REPLAY ? 16 : 1024) {}

  int64_t steps() const { return steps_; }

  // Adjusts steps() so that a stream like this one would last its target
  // duration, and return at most `max_bytes` of results.
  void Learn(const StreamProgress& progress, int64_t max_bytes);

  // Lowers the maximum size, after a server refused a stream of `steps` as too
  // large. Returns false if no stream can be smaller.
  bool StayBelow(int64_t steps);

 private:
  int64_t steps_;
  // The maximum starts at a sixth of a server's default limit on battles.
  int64_t max_steps_ = 1 << 24;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STREAM_SIZER_H_
