#include "service/cli/io/streams.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "service/cli/io/file_system.h"
#include "sim/base/text/quote.h"

namespace lanesim::cli {

namespace {

std::error_code WriteAll(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) {
      // The caller handed over a non-blocking pipe, and it is full.
      pollfd output = {.fd = descriptor, .events = POLLOUT};
      poll(&output, 1, /*timeout=*/-1);
    } else if (errno != EINTR) {
      return LastError();
    }
  }
  return {};
}

absl::Status PrintStatus(std::error_code error) {
  if (!error) return absl::OkStatus();
  return absl::DataLossError("cannot write to standard output: " +
                             error.message());
}

}  // namespace

absl::Status Print(std::string_view text) {
  return PrintStatus(WriteAll(STDOUT_FILENO, text));
}

OutputContent ContentOf(std::string text) {
  return [text = std::move(text)](const auto& write) { write(text); };
}

absl::Status PrintContent(const OutputContent& content) {
  return PrintStatus(WriteContent(STDOUT_FILENO, content));
}

std::error_code WriteContent(int descriptor, const OutputContent& content) {
  std::error_code error;
  OutputBuffer buffer([&](std::string_view text) {
    if (!error) error = WriteAll(descriptor, text);
    return absl::OkStatus();
  });
  content([&buffer](std::string_view text) { buffer << text; });
  buffer.Flush().IgnoreError();
  return error;
}

std::error_code DelayedWriteError(int descriptor) {
  const int copy = dup(descriptor);
  return ErrorOf(copy < 0 ? copy : close(copy));
}

absl::Status FinishPrinting() {
  return PrintStatus(DelayedWriteError(STDOUT_FILENO));
}

void Log(std::string_view message) {
  constexpr int kMaxLineCharacters = 1000;
  std::string lines;
  for (const std::string& line :
       std::vector<std::string>(absl::StrSplit(std::string(message), '\n'))) {
    absl::StrAppend(&lines, "lanesim: ", text::Escape(line, kMaxLineCharacters),
                    "\n");
  }
  std::fputs(lines.c_str(), stderr);
}

void ReserveStandardStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // open() takes the lowest free number, which is this one.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

absl::Status OutputBuffer::Flush() {
  if (status_.ok() && size_ > 0) status_ = writer_({bytes_.data(), size_});
  size_ = 0;
  return status_;
}

OutputBuffer& OutputBuffer::Overflow(std::string_view text) {
  if (Flush().ok()) status_ = writer_(text);
  return *this;
}

}  // namespace lanesim::cli
