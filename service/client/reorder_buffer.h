// Holds the results of a remote batch until they can be delivered in order. The
// steps that have not reached the sink form a list of consecutive segments, and
// at most one stream works on each segment.

#ifndef LANESIM_SERVICE_CLIENT_REORDER_BUFFER_H_
#define LANESIM_SERVICE_CLIENT_REORDER_BUFFER_H_

#include <cstdint>
#include <deque>
#include <list>
#include <optional>

#include "absl/status/status.h"
#include "service/client/stream_reader.h"
#include "sim/batch/steps.h"

namespace lanesim::client {

// Not thread-safe.
class ReorderBuffer {
 public:
  struct Segment {
    // The steps whose results have not arrived yet.
    batch::Steps steps;
    // Whether a stream is working on this segment.
    bool assigned = false;
    // If not OK, this error ends the batch once everything before `steps` has
    // been delivered.
    absl::Status error;
    std::deque<ResultChunk> chunks;
  };

  // The buffer starts with one segment. An empty batch has one too, which must
  // be sent once, because only a server can validate the request.
  ReorderBuffer(int64_t steps, int64_t max_bytes)
      : max_bytes_(max_bytes), segments_(1, Segment{.steps = {0, steps}}) {}

  bool empty() const { return segments_.empty(); }

  // Returns the first segment that needs a stream, or null. Once waiting
  // results fill half of `max_bytes`, only the earliest segment is returned.
  Segment* NextUnassigned();
  // Ends `segment` before step `end`. Its later steps become a new segment.
  void Split(Segment& segment, int64_t end);

  // Adds `chunk`, which must hold the results of the segment's next steps.
  void Add(Segment& segment, ResultChunk chunk);
  // Whether the segment's stream must stop because the buffer is full. The
  // earliest segment never has to, since its results are delivered at once.
  bool Overflows(const Segment& segment) const {
    return bytes_ > max_bytes_ && &segment != &segments_.front();
  }

  // Removes and returns the next chunk in order, if it has arrived. Finished
  // segments are dropped once their stream has been released.
  std::optional<ResultChunk> Pop();
  // Returns the error that is next in order, or OK. Call it once Pop has
  // returned nothing.
  absl::Status error() const {
    return empty() ? absl::OkStatus() : segments_.front().error;
  }

 private:
  const int64_t max_bytes_;
  std::list<Segment> segments_;
  int64_t bytes_ = 0;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_REORDER_BUFFER_H_
