#include "service/client/stream_sizer.h"

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "service/client/stream_transport.h"

namespace lanesim::client {

StreamTransport::Time StreamProgress::TargetDuration() const {
  return std::max<StreamTransport::Time>(std::chrono::milliseconds(500),
                                         8 * set_up);
}

void StreamSizer::Learn(const StreamProgress& progress, int64_t max_bytes) {
  if (progress.steps == 0) return;
  const auto scaled = [&progress](int64_t allowed, int64_t used) {
    return static_cast<double>(progress.steps) * static_cast<double>(allowed) /
           static_cast<double>(std::max<int64_t>(used, 1));
  };
  // A few quick steps predict little, so the size grows at most eightfold.
  const int64_t most =
      std::min(std::max(steps_, 8 * progress.steps), max_steps_);
  const double fitting = std::min(
      scaled(progress.TargetDuration().count(), progress.playing.count()),
      scaled(max_bytes, progress.bytes));
  steps_ =
      static_cast<int64_t>(std::clamp(fitting, 1.0, static_cast<double>(most)));
}

bool StreamSizer::StayBelow(int64_t steps) {
  if (steps <= 1) return false;
  max_steps_ = std::min(max_steps_, steps / 2);
  steps_ = std::min(steps_, max_steps_);
  return true;
}

}  // namespace lanesim::client
