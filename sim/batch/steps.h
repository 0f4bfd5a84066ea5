// The steps of a request: one for each battle that it asks for, in order.

#ifndef LANESIM_SIM_BATCH_STEPS_H_
#define LANESIM_SIM_BATCH_STEPS_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/limits.h"

namespace lanesim::batch {

// The steps from `begin` up to `end`.
struct Steps {
  int64_t size() const { return end - begin; }

  int64_t begin = 0;
  int64_t end = 0;
};

// A part of a batch. The default is all of it.
struct BatchRange {
  static BatchRange Of(const v1::StreamBatchRequest& request);

  v1::Position start;
  std::optional<v1::Position> end;
};

// A `count` or `rounds` of 0 means 1.
inline int64_t AtLeastOne(uint32_t number) { return number == 0 ? 1 : number; }

// The steps of `range`. The request's decks are not read: it has `deck_count`.
// ResourceExhausted past a limit. InvalidArgument for a position that is not in
// the batch, or for all pairs beside a list of matchups.
absl::StatusOr<Steps> StepsInRange(const v1::BatchSimulateRequest& request,
                                   int64_t deck_count, const BatchRange& range,
                                   const Limits& limits);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_STEPS_H_
