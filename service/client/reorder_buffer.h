// The steps of a batch that have not reached the sink, in order and cut into
// parts, each with the results that have come for it.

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
    // Those whose results have not come.
    batch::Steps steps;
    // Whether a stream is at work on it.
    bool assigned = false;
    // Ends the batch once everything before `steps` has been delivered.
    absl::Status error;
    std::deque<ResultChunk> chunks;
  };

  // It begins as one part. A batch of no steps has one too, which must be
  // taken once: only a server can check the request.
  ReorderBuffer(int64_t steps, int64_t max_bytes)
      : max_bytes_(max_bytes), segments_(1, Segment{.steps = {0, steps}}) {}

  bool empty() const { return segments_.empty(); }

  // The first part that wants a stream, or null. Results that must wait may
  // fill only half the memory before no further part is begun.
  Segment* NextUnassigned();
  // Leaves `part` its steps before `end`, and makes a new part of the rest.
  void Split(Segment& segment, int64_t end);

  // `piece` has the part's next steps.
  void Add(Segment& segment, ResultChunk chunk);
  // Whether the part's stream must stop, for want of memory.
  bool Overflows(const Segment& segment) const {
    return bytes_ > max_bytes_ && &segment != &segments_.front();
  }

  // The piece that is due at the sink, if it has come. Drops each part that is
  // finished and not taken.
  std::optional<ResultChunk> Pop();
  // After Pop has given nothing: the error that is due, or OK.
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
