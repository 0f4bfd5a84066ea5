#include "service/cli/print/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "service/cli/io/streams.h"
#include "sim/base/text/format.h"

namespace lanesim::cli {
namespace {

constexpr double kRedrawSeconds = 0.1;
constexpr int kBarWidth = 20;
constexpr char kEraseLine[] = "\r\x1b[K";

bool CanRedraw() {
  const char* const kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 &&
         (kind == nullptr || std::string_view(kind) != "dumb");
}

int TerminalWidth() {
  winsize size = {};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  return size.ws_col > 0 ? size.ws_col : 80;
}

void Redraw(const std::string& line) {
  // A line that wraps could not be erased.
  std::fprintf(stderr, "%s%.*s", kEraseLine, TerminalWidth() - 1, line.c_str());
}

}  // namespace

ProgressBar::ProgressBar(int64_t total, bool wanted, const char* noun)
    : total_(total),
      noun_(noun),
      enabled_(wanted && total > 0 && CanRedraw()) {}

ProgressBar::~ProgressBar() { Erase(); }

void ProgressBar::Advance(int64_t done) {
  if (!enabled_) return;
  const std::scoped_lock lock(mutex_);
  done_ += done;
  const double now = stopwatch_.seconds();
  if (done_ > 0 && now - last_change_ >= kRedrawSeconds) Draw(now);
}

absl::Status ProgressBar::PrintAbove(std::string_view text) {
  static const bool kSharesTerminal = isatty(STDOUT_FILENO) != 0;
  if (!enabled_ || !kSharesTerminal) return Print(text);
  const std::scoped_lock lock(mutex_);
  Erase();
  last_change_ = stopwatch_.seconds();
  return Print(text);
}

void ProgressBar::Draw(double now) {
  const double share =
      std::min(1.0, static_cast<double>(done_) / static_cast<double>(total_));
  std::string bar(static_cast<int>(share * kBarWidth), '#');
  bar.resize(kBarWidth, '.');
  Redraw(absl::StrFormat("[%s] %3d%%  %s of %s, %.0f s left", bar,
                         static_cast<int>(share * 100),
                         text::FormatInteger(done_),
                         text::FormatCount(total_, noun_), now / share - now));
  last_change_ = now;
  visible_ = true;
}

void ProgressBar::Erase() {
  if (visible_) std::fputs(kEraseLine, stderr);
  visible_ = false;
}

ActivityLine::ActivityLine() : enabled_(CanRedraw()) {}

ActivityLine::~ActivityLine() { Erase(); }

void ActivityLine::Begin(std::string stage) {
  if (!enabled_) return;
  const std::scoped_lock lock(mutex_);
  stage_ = std::move(stage);
  battles_ = 0;
  Draw();
}

void ActivityLine::AddBattles(int64_t battles) {
  if (!enabled_) return;
  const std::scoped_lock lock(mutex_);
  battles_ += battles;
  if (stopwatch_.seconds() - last_change_ >= kRedrawSeconds) Draw();
}

void ActivityLine::LogAbove(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  Erase();
  Log(message);
}

void ActivityLine::Draw() {
  last_change_ = stopwatch_.seconds();
  Redraw(absl::StrFormat("[%.0f s] %s, %s", last_change_, stage_,
                         text::FormatCount(battles_, "battle")));
  visible_ = true;
}

void ActivityLine::Erase() {
  if (visible_) std::fputs(kEraseLine, stderr);
  visible_ = false;
}

}  // namespace lanesim::cli
