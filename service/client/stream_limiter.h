// How many streams a batch may have open.
//
// Round robin gives the next stream to the next server, busy or not, and does
// not say how many there are. So there are a few slots for each server that has
// lately answered, and one more to find the next. A stream that fails leaves
// its slot to rest, and the other slots go on.

#ifndef LANESIM_SERVICE_CLIENT_STREAM_LIMITER_H_
#define LANESIM_SERVICE_CLIENT_STREAM_LIMITER_H_

#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>

#include "service/client/stream_transport.h"

namespace lanesim::client {

// Not thread-safe.
class StreamLimiter {
 public:
  using Time = StreamTransport::Time;

  // Those that have lately accepted a stream.
  int64_t servers() const { return std::ssize(last_accepted_); }
  // 1 until a stream is accepted.
  int64_t count() const;

  // Whether a stream may be opened beside `open` others.
  bool HasRoom(int64_t open, Time now);
  // When the next rest ends, or else `otherwise` if that is sooner.
  Time NextWake(Time otherwise) const;

  void Accepted(const std::string& peer);
  // Results have come, so the backing off starts again.
  void Progressed() { failures_ = 0; }
  // Rests a slot for as long as the server asks, or else ever longer.
  void Failed(Time now, std::optional<Time> hint);

 private:
  // By the count of accepted streams.
  std::map<std::string, int64_t> last_accepted_;
  int64_t accepted_ = 0;
  int64_t failures_ = 0;
  std::multiset<Time> backoff_ends_;
  std::minstd_rand jitter_{std::random_device()()};
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STREAM_LIMITER_H_
