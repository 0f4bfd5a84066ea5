// A range of a batch's steps, as the request of one StreamBatch call. That
// request numbers its matchups from 0, so this class also translates the
// stream's positions and errors back into the batch's numbering.

#ifndef LANESIM_SERVICE_CLIENT_SUB_BATCH_H_
#define LANESIM_SERVICE_CLIENT_SUB_BATCH_H_

#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/step_map.h"
#include "sim/batch/steps.h"

namespace lanesim::client {

// Immutable.
class SubBatch {
 public:
  // `step_map` must outlive the sub-batch.
  SubBatch(const StepMap& step_map, batch::Steps steps);

  const batch::Steps& steps() const { return steps_; }

  // Builds the request, with only the matchups that the steps touch. Decks that
  // those do not use are sent empty, so that every deck keeps its index. The
  // caller must say which catalog to use.
  v1::StreamBatchRequest Request() const;

  // Converts a position in the stream to a step of the batch. Returns nothing
  // unless it lies within steps() or at their end.
  std::optional<int64_t> StepAt(const v1::Position& position) const;

  // If a server's error lies in a matchup (text::FaultOf), gives that matchup
  // its index in the whole batch, in both the path and the message.
  absl::Status Renumber(const absl::Status& error) const;

 private:
  v1::Position PositionOf(int64_t step) const;

  const StepMap* step_map_;
  batch::Steps steps_;
  // The index in the whole batch of the stream's matchup 0.
  int64_t offset_;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_SUB_BATCH_H_
