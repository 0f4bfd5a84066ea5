// Numbers the battles that a request asks for, in order. Each number is a
// "step", so any part of a batch is a range of steps.

#ifndef LANESIM_SIM_BATCH_STEPS_H_
#define LANESIM_SIM_BATCH_STEPS_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "lanesim/v1/batch.pb.h"
#include "sim/batch/limits.h"

namespace lanesim::batch {

// Holds the steps from `begin` up to, but not including, `end`.
struct Steps {
  int64_t size() const { return end - begin; }

  int64_t begin = 0;
  int64_t end = 0;
};

// Selects part of a batch by its positions. The default selects all of it.
struct BatchRange {
  static BatchRange Of(const v1::StreamBatchRequest& request);

  v1::Position start;
  std::optional<v1::Position> end;
};

// A `count` or `rounds` of 0 means 1.
inline int64_t AtLeastOne(uint32_t number) { return number == 0 ? 1 : number; }

// Returns the steps that `range` covers. It takes `deck_count` in place of the
// request's decks, which need not have been parsed. Returns ResourceExhausted
// past a limit, and InvalidArgument for a position outside the batch or for a
// request with both `all_pairs` and `matchups`.
absl::StatusOr<Steps> StepsInRange(const v1::BatchSimulateRequest& request,
                                   int64_t deck_count, const BatchRange& range,
                                   const Limits& limits);

}  // namespace lanesim::batch

#endif  // LANESIM_SIM_BATCH_STEPS_H_
