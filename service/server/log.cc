#include "service/server/log.h"

#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "rapidjson/stringbuffer.h"
#include "rapidjson/writer.h"
#include "sim/base/text/quote.h"

namespace lanesim::server {
namespace {

std::string FormatLine(LogLevel level, std::string_view event,
                       const std::vector<LogField>& fields) {
  constexpr int kMaxCharacters = 1024;
  rapidjson::StringBuffer line;
  rapidjson::Writer json(line);
  json.SetMaxDecimalPlaces(3);
  const auto put = [&json](std::string_view text) {
    json.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
  };
  json.StartObject();
  put("time");
  put(absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(),
                       absl::UTCTimeZone()));
  put("level");
  put(kLevelNames[static_cast<size_t>(level)]);
  put("event");
  put(event);
  for (const auto& [name, value] : fields) {
    const auto* const words = std::get_if<std::string_view>(&value);
    if (words != nullptr && words->empty()) continue;
    put(name);
    if (words != nullptr) {
      put(text::Escape(*words, kMaxCharacters));
    } else if (const auto* const whole = std::get_if<int64_t>(&value)) {
      json.Int64(*whole);
    } else {
      json.Double(std::get<double>(value));
    }
  }
  json.EndObject();
  line.Put('\n');
  return {line.GetString(), line.GetSize()};
}

bool WriteWhole(int descriptor, std::string_view line) {
  while (!line.empty()) {
    if (const ssize_t count = write(descriptor, line.data(), line.size());
        count >= 0) {
      line.remove_prefix(count);
    } else if (errno == EAGAIN) {
      pollfd room = {.fd = descriptor, .events = POLLOUT};
      poll(&room, 1, /*timeout=*/-1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace

struct Log::Queue {
  static constexpr size_t kMaxBytes = 1 << 20;

  void WriteUntilClosed(int descriptor) {
    std::unique_lock lock(mutex);
    while (true) {
      filled.wait(lock, [this] { return closed || !lines.empty(); });
      if (closed) return;
      const std::string line = std::move(lines.front());
      lines.pop_front();
      lock.unlock();
      if (!WriteWhole(descriptor, line)) ++dropped;
      lock.lock();
      bytes -= line.size();
      if (bytes == 0) emptied.notify_all();
    }
  }

  std::atomic<int64_t> dropped = 0;
  std::mutex mutex;
  std::condition_variable filled;
  std::condition_variable emptied;
  std::deque<std::string> lines;
  // The size of `lines`, plus that of the line being written.
  size_t bytes = 0;
  bool closed = false;
};

Log::Log(int descriptor, LogLevel least)
    : least_(least), queue_(std::make_shared<Queue>()) {
  std::thread(&Queue::WriteUntilClosed, queue_, descriptor).detach();
}

Log::~Log() {
  if (queue_ == nullptr) return;
  Flush();
  const std::scoped_lock lock(queue_->mutex);
  queue_->closed = true;
  queue_->filled.notify_one();
}

void Log::WriteAlways(LogLevel level, std::string_view event,
                      const std::vector<LogField>& fields) {
  if (queue_ == nullptr) return;
  std::string line = FormatLine(level, event, fields);
  {
    const std::scoped_lock lock(queue_->mutex);
    if (queue_->bytes + line.size() > Queue::kMaxBytes) {
      ++queue_->dropped;
      return;
    }
    queue_->bytes += line.size();
    queue_->lines.push_back(std::move(line));
  }
  queue_->filled.notify_one();
}

void Log::Flush() {
  if (queue_ == nullptr) return;
  std::unique_lock lock(queue_->mutex);
  queue_->emptied.wait_for(lock, std::chrono::milliseconds(500),
                           [this] { return queue_->bytes == 0; });
}

int64_t Log::dropped_lines() const {
  return queue_ == nullptr ? 0 : queue_->dropped.load();
}

}  // namespace lanesim::server
