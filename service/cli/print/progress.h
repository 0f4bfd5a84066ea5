// A progress bar on standard error. It appears only on a terminal, and only
// once the work has lasted a moment; its destructor erases it.

#ifndef LANESIM_SERVICE_CLI_PRINT_PROGRESS_H_
#define LANESIM_SERVICE_CLI_PRINT_PROGRESS_H_

#include <cstdint>
#include <mutex>
#include <string_view>

#include "absl/status/status.h"
#include "service/cli/io/stopwatch.h"

namespace lanesim::cli {

// Thread-safe.
class ProgressBar {
 public:
  explicit ProgressBar(int64_t total, bool wanted = true,
                       const char* noun = "battle");
  ~ProgressBar();

  void Advance(int64_t done);

  // Print(), with the bar out of the way.
  absl::Status PrintAbove(std::string_view text);

 private:
  void Draw(double now);
  void Erase();

  const int64_t total_;
  const char* const noun_;
  const bool enabled_;
  const Stopwatch stopwatch_;

  std::mutex mutex_;
  int64_t done_ = 0;
  // When the terminal was last written to, by the stopwatch.
  double last_change_ = 0;
  bool visible_ = false;
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_PROGRESS_H_
