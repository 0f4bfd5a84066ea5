// Measures wall time, for the rates that commands report.

#ifndef LANESIM_SERVICE_CLI_IO_STOPWATCH_H_
#define LANESIM_SERVICE_CLI_IO_STOPWATCH_H_

#include <chrono>

namespace lanesim::cli {

// The stopwatch starts when it is constructed. It is thread-safe.
class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_STOPWATCH_H_
