// Draws a progress bar, or a line of activity, on standard error. Each appears
// only on a terminal, and the bar only once the work has lasted a moment. The
// destructors erase them.

#ifndef LANESIM_SERVICE_CLI_PRINT_PROGRESS_H_
#define LANESIM_SERVICE_CLI_PRINT_PROGRESS_H_

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "service/cli/io/stopwatch.h"

namespace lanesim::cli {

// All methods are thread-safe.
class ProgressBar {
 public:
  // `noun` is the unit of `total`. No bar is ever drawn if `wanted` is false.
  explicit ProgressBar(int64_t total, bool wanted = true,
                       const char* noun = "battle");
  ~ProgressBar();

  // Adds `done` to the work that is finished.
  void Advance(int64_t done);

  // Returns a function that calls Advance. The bar must outlive its calls.
  std::function<void(int64_t)> Callback() {
    return [this](int64_t done) { Advance(done); };
  }

  // Prints `text` to standard output, and first erases the bar if both share a
  // terminal.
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
  // The stopwatch's time at the last write to the terminal.
  double last_change_ = 0;
  bool visible_ = false;
};

// Shows that work of an unknown length goes on. All methods are thread-safe.
class ActivityLine {
 public:
  ActivityLine();
  ~ActivityLine();

  // Says what the work turns to, and counts its battles from 0.
  void Begin(std::string stage);

  void AddBattles(int64_t battles);

  // Logs `message`, and first erases the line.
  void LogAbove(std::string_view message);

 private:
  void Draw();
  void Erase();

  const bool enabled_;
  const Stopwatch stopwatch_;

  std::mutex mutex_;
  std::string stage_;
  int64_t battles_ = 0;
  // The stopwatch's time at the last write to the terminal.
  double last_change_ = 0;
  bool visible_ = false;
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_PROGRESS_H_
