#include "service/client/part_sizer.h"

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "service/client/streams.h"

namespace lanesim::client {

Streams::Time Effort::Aim() const {
  return std::max<Streams::Time>(std::chrono::milliseconds(500), 8 * set_up);
}

void PartSizer::Learn(const Effort& effort, int64_t max_bytes) {
  if (effort.steps == 0) return;
  const auto scaled = [&effort](int64_t allowed, int64_t used) {
    return static_cast<double>(effort.steps) * static_cast<double>(allowed) /
           static_cast<double>(std::max<int64_t>(used, 1));
  };
  // A few quick steps say little about many.
  const int64_t most = std::min(std::max(steps_, 8 * effort.steps), max_steps_);
  const double fitting =
      std::min(scaled(effort.Aim().count(), effort.playing.count()),
               scaled(max_bytes, effort.bytes));
  steps_ =
      static_cast<int64_t>(std::clamp(fitting, 1.0, static_cast<double>(most)));
}

bool PartSizer::StayBelow(int64_t steps) {
  if (steps <= 1) return false;
  max_steps_ = std::min(max_steps_, steps / 2);
  steps_ = std::min(steps_, max_steps_);
  return true;
}

}  // namespace lanesim::client
