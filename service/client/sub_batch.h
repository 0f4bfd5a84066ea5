// Some steps of a batch as the request of one stream, and the way back from
// that stream's numbers to the batch's.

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
  // `layout` must outlive it.
  SubBatch(const StepMap& step_map, batch::Steps steps);

  const batch::Steps& steps() const { return steps_; }

  // It lists only the matchups that the steps touch. The decks that those do
  // not use are left empty, so that every deck keeps its number.
  v1::StreamBatchRequest Request() const;

  // The step at one of the stream's positions, if that is among the steps or
  // at their end.
  std::optional<int64_t> StepAt(const v1::Position& position) const;

  // `error`, with the matchup that its path opens with, if any, numbered as in
  // the batch.
  absl::Status Renumber(const absl::Status& error) const;

 private:
  v1::Position PositionOf(int64_t step) const;

  const StepMap* step_map_;
  batch::Steps steps_;
  // The batch's number for the stream's matchup 0.
  int64_t offset_;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_SUB_BATCH_H_
