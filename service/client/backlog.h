// The steps of a batch that have not reached the sink, in order and cut into
// parts, each with the results that have come for it.

#ifndef LANESIM_SERVICE_CLIENT_BACKLOG_H_
#define LANESIM_SERVICE_CLIENT_BACKLOG_H_

#include <cstdint>
#include <deque>
#include <list>
#include <optional>

#include "absl/status/status.h"
#include "service/client/stream_reader.h"
#include "sim/batch/extent.h"

namespace lanesim::client {

// Not thread-safe.
class Backlog {
 public:
  struct Part {
    // Those whose results have not come.
    batch::Steps steps;
    // Whether a stream is at work on it.
    bool taken = false;
    // Ends the batch once everything before `steps` has been delivered.
    absl::Status error;
    std::deque<Piece> pieces;
  };

  // It begins as one part. A batch of no steps has one too, which must be
  // taken once: only a server can check the request.
  Backlog(int64_t steps, int64_t max_bytes)
      : max_bytes_(max_bytes), parts_(1, Part{.steps = {0, steps}}) {}

  bool empty() const { return parts_.empty(); }

  // The first part that wants a stream, or null. Results that must wait may
  // fill only half the memory before no further part is begun.
  Part* Wanting();
  // Leaves `part` its steps before `end`, and makes a new part of the rest.
  void Cut(Part& part, int64_t end);

  // `piece` has the part's next steps.
  void Add(Part& part, Piece piece);
  // Whether the part's stream must stop, for want of memory.
  bool Overflows(const Part& part) const {
    return bytes_ > max_bytes_ && &part != &parts_.front();
  }

  // The piece that is due at the sink, if it has come. Drops each part that is
  // finished and not taken.
  std::optional<Piece> Pop();
  // After Pop has given nothing: the error that is due, or OK.
  absl::Status error() const {
    return empty() ? absl::OkStatus() : parts_.front().error;
  }

 private:
  const int64_t max_bytes_;
  std::list<Part> parts_;
  int64_t bytes_ = 0;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_BACKLOG_H_
