// Writes to standard output, which carries only results, and to standard error.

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

// Writes all of `text` to standard output, unbuffered. Returns DataLoss if that
// fails.
absl::Status Print(std::string_view text);

// Produces the bytes of an output by calling `write` once for each piece, so
// that the whole output never has to be in memory.
using OutputContent =
    std::function<void(const std::function<void(std::string_view)>& write)>;

OutputContent ContentOf(std::string text);

// Writes `content` to standard output, in large writes. Returns DataLoss if
// that fails.
absl::Status PrintContent(const OutputContent& content);

// Writes `content` to an open descriptor, in large writes.
std::error_code WriteContent(int descriptor, const OutputContent& content);

// Returns the error of an earlier write that the file system reports only on
// close, as NFS does for a full disk. The descriptor stays open.
std::error_code DelayedWriteError(int descriptor);

// Returns DataLoss if standard output has such a delayed error.
absl::Status FinishPrinting();

// Writes each line of `message` to standard error, escaped, after the program's
// name. Thread-safe.
void Log(std::string_view message);

// Opens /dev/null in place of each standard stream that is closed, so that no
// socket or file takes its number. Writing to such a stream still fails.
void ReserveStandardStreams();

// Receives printed text. The program passes Print, and tests collect a string.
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

  // Writes the buffered text, and returns the first error so far.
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
