// The server's log, which has one JSON object per line.
//
//   log.Write(LogLevel::kInfo, "serving", {{"grpc", address}, {"threads", 4}});
//
// A separate thread writes the lines. If nothing reads them, they are dropped
// and counted, so that a full pipe blocks neither a call nor the exit. (The
// usual logging libraries wait for their writer when they close.)

#ifndef LANESIM_SERVICE_SERVER_LOG_H_
#define LANESIM_SERVICE_SERVER_LOG_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <variant>
#include <vector>

namespace lanesim::server {

enum class LogLevel : uint8_t { kDebug, kInfo, kWarn, kError };
inline constexpr std::array<std::string_view, 4> kLevelNames = {
    "debug", "info", "warn", "error"};

struct LogField {
  std::string_view name;
  // A string may hold any bytes: it is escaped by text::Escape, and truncated.
  // A field whose string is empty is omitted.
  std::variant<std::string_view, int64_t, double> value;
};

// Thread-safe.
class Log {
 public:
  // Creates a log that discards everything.
  Log() = default;
  // Writes lines of level `least` and above. `descriptor` must stay open for as
  // long as a write to it can be blocked, and SIGPIPE must be ignored.
  Log(int descriptor, LogLevel least);
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log();

  bool IsEnabled(LogLevel level) const {
    return queue_ != nullptr && level >= least_;
  }

  // Queues a line. It never waits for the log's reader.
  void Write(LogLevel level, std::string_view event,
             const std::vector<LogField>& fields = {}) {
    if (IsEnabled(level)) WriteAlways(level, event, fields);
  }
  // Queues a line even if its level is below `least`.
  void WriteAlways(LogLevel level, std::string_view event,
                   const std::vector<LogField>& fields);

  // Waits until every line is written, but for half a second at most.
  void Flush();

  int64_t dropped_lines() const;

 private:
  struct Queue;

  LogLevel least_ = LogLevel::kError;
  // The queue is shared with the writing thread, which may be blocked forever.
  std::shared_ptr<Queue> queue_;
};

// Redirects what gRPC and protobuf print to `log` for the rest of the process,
// and keeps `log` alive. Call it once, before either library has started a
// thread.
void CaptureLibraryLogs(std::shared_ptr<Log> log);

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_LOG_H_
