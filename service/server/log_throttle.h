// Rate-limits a kind of log line that clients can cause at will.

#ifndef LANESIM_SERVICE_SERVER_LOG_THROTTLE_H_
#define LANESIM_SERVICE_SERVER_LOG_THROTTLE_H_

#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "service/server/log.h"

namespace lanesim::server {

// Thread-safe.
class LogThrottle {
 public:
  using Clock = std::chrono::steady_clock;

  static constexpr int kLinesPerSecond = 10;

  // Returns nothing if a line must be suppressed now. Otherwise it returns how
  // many lines were suppressed since the last one that passed.
  std::optional<int64_t> Pass(Clock::time_point now = Clock::now()) {
    const std::scoped_lock lock(mutex_);
    if (now >= second_ends_) {
      second_ends_ = now + std::chrono::seconds(1);
      passed_ = 0;
    }
    if (passed_ == kLinesPerSecond) {
      ++suppressed_;
      return std::nullopt;
    }
    ++passed_;
    return std::exchange(suppressed_, 0);
  }

  // Writes the line unless it is suppressed. The field `suppressed` counts the
  // lines left out before it.
  void Write(Log& log, LogLevel level, std::string_view event,
             std::vector<LogField> fields) {
    const std::optional<int64_t> suppressed = Pass();
    if (!suppressed.has_value()) return;
    if (*suppressed > 0) fields.push_back({"suppressed", *suppressed});
    log.Write(level, event, fields);
  }

 private:
  std::mutex mutex_;
  Clock::time_point second_ends_;
  int passed_ = 0;
  int64_t suppressed_ = 0;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_LOG_THROTTLE_H_
