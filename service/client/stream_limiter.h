// Limits how many streams a remote batch has open at once.
//
// gRPC's round robin gives each new stream to the next server, busy or not, and
// does not reveal how many servers there are. So the limiter allows a few
// streams for each server that has answered recently, and one more to discover
// new servers. Each allowed stream is a slot. When a stream fails, its slot
// stays unused for a back-off period, while the other slots go on.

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

  // The number of servers that have accepted a stream recently.
  int64_t servers() const { return std::ssize(last_accepted_); }
  // The number of slots, which is 1 until a stream is accepted.
  int64_t count() const;

  // Whether another stream may be opened while `open` streams are open.
  bool HasRoom(int64_t open, Time now);
  // Returns when the earliest back-off ends, or `otherwise` if that is sooner.
  Time NextWake(Time otherwise) const;

  void Accepted(const std::string& peer);
  // Records that results have arrived, which resets the back-off.
  void Progressed() { failures_ = 0; }
  // Keeps one slot unused for `hint`, the wait that the server asked for.
  // Without a hint, the wait grows exponentially.
  void Failed(Time now, std::optional<Time> hint);

 private:
  // For each server, the value of `accepted_` when it last accepted a stream.
  std::map<std::string, int64_t> last_accepted_;
  int64_t accepted_ = 0;
  int64_t failures_ = 0;
  std::multiset<Time> backoff_ends_;
  std::minstd_rand jitter_{std::random_device()()};
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_STREAM_LIMITER_H_
