// Standard output, which carries results only, and standard error.

#ifndef LANESIM_SERVICE_CLI_IO_STREAMS_H_
#define LANESIM_SERVICE_CLI_IO_STREAMS_H_

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/status/status.h"

namespace lanesim::cli {

// Writes all of `text` to standard output, unbuffered. DataLoss if it cannot.
absl::Status Print(std::string_view text);

// The text of an output, which it passes to its argument piece by piece, so
// that the whole need never be in memory.
using OutputContent =
    std::function<void(const std::function<void(std::string_view)>& write)>;

OutputContent ContentOf(std::string text);

// As Print, in large writes.
absl::Status PrintContent(const OutputContent& content);

// The same for any open descriptor.
std::error_code WriteContent(int descriptor, const OutputContent& content);

// The error of an earlier write that a file system reports only when the file
// is closed, as NFS does for a full disk. The descriptor stays open.
std::error_code DelayedWriteError(int descriptor);

// The same for standard output, as DataLoss.
absl::Status FinishPrinting();

// Writes each line of `message` to standard error, escaped, after the program's
// name. Thread-safe.
void Log(std::string_view message);

// Opens a stand-in for each standard stream that is closed, so that no socket
// or file takes its number. Writing to the stand-in fails.
void ReserveStandardStreams();

// Where text goes: Print, or a test's string.
using WriteFunction = std::function<absl::Status(std::string_view)>;

// Gathers small pieces of text into large writes, in fixed memory. After a
// failed write it drops everything. Not thread-safe.
class OutputBuffer {
 public:
  explicit OutputBuffer(WriteFunction writer) : writer_(std::move(writer)) {}

  OutputBuffer& operator<<(std::string_view text) {
    if (text.size() > bytes_.size() - size_) return Overflow(text);
    std::memcpy(bytes_.data() + size_, text.data(), text.size());
    size_ += text.size();
    return *this;
  }

  OutputBuffer& operator<<(int64_t number) {
    if (kMaxNumberBytes > bytes_.size() - size_) Flush().IgnoreError();
    char* const start = bytes_.data() + size_;
    size_ += std::to_chars(start, start + kMaxNumberBytes, number).ptr - start;
    return *this;
  }

  // Writes what is waiting, and returns the first error so far.
  absl::Status Flush();

 private:
  static constexpr size_t kMaxNumberBytes = 20;

  OutputBuffer& Overflow(std::string_view text);

  WriteFunction writer_;
  absl::Status status_;
  size_t size_ = 0;
  std::array<char, 1 << 16> bytes_ = {};
};

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_IO_STREAMS_H_
