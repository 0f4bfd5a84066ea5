#include "sim/base/file/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/encoding.h"
#include "sim/base/text/field_error.h"

namespace lanesim::file {
namespace {

std::mutex recorder_mutex;
// This points to the set of the InputRecorder that is recording, if any.
std::set<FileId>* recorded_inputs = nullptr;

void RecordInput(const struct stat& info) {
  const std::scoped_lock lock(recorder_mutex);
  if (recorded_inputs != nullptr)
    recorded_inputs->emplace(info.st_dev, info.st_ino);
}

absl::Status Unreadable(std::string_view name, int error) {
  return text::FileError(
      name, "cannot be read: " + std::generic_category().message(error),
      error == ENOENT ? absl::StatusCode::kNotFound
                      : absl::StatusCode::kInvalidArgument);
}

absl::Status TooLong(std::string_view name, int64_t max_bytes) {
  return text::FileError(
      name, absl::StrCat("is longer than the limit of ", max_bytes, " bytes"));
}

}  // namespace

absl::StatusOr<std::string> ReadFileBytes(const std::string& path,
                                          int64_t max_bytes) {
  if (path.empty()) return absl::InvalidArgumentError("a file name is empty");
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return Unreadable(path, errno);
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  return ReadBytes(descriptor, path, max_bytes);
}

absl::StatusOr<std::string> ReadBytes(int descriptor, std::string_view name,
                                      int64_t max_bytes) {
  struct stat info = {};
  if (fstat(descriptor, &info) != 0) return Unreadable(name, errno);
  std::string bytes;
  if (S_ISREG(info.st_mode)) {
    RecordInput(info);
    if (info.st_size > max_bytes) return TooLong(name, max_bytes);
    bytes.reserve(info.st_size);
  }
  std::array<char, 1 << 16> block;
  while (const ssize_t count = read(descriptor, block.data(), block.size())) {
    if (count < 0) {
      if (errno == EINTR) continue;
      return Unreadable(name, errno);
    }
    if (std::ssize(bytes) + count > max_bytes) return TooLong(name, max_bytes);
    bytes.append(block.data(), count);
  }
  return bytes;
}

absl::StatusOr<std::string> ReadTextFile(const std::string& path,
                                         int64_t max_bytes) {
  ASSIGN_OR_RETURN(std::string bytes, ReadFileBytes(path, max_bytes));
  return text::DecodeText(std::move(bytes), path);
}

absl::StatusOr<std::string> ReadText(int descriptor, std::string_view name,
                                     int64_t max_bytes) {
  ASSIGN_OR_RETURN(std::string bytes, ReadBytes(descriptor, name, max_bytes));
  return text::DecodeText(std::move(bytes), name);
}

InputRecorder::InputRecorder() {
  const std::scoped_lock lock(recorder_mutex);
  recorded_inputs = &inputs_;
}

std::set<FileId> InputRecorder::Stop() {
  const std::scoped_lock lock(recorder_mutex);
  if (recorded_inputs == &inputs_) recorded_inputs = nullptr;
  return std::move(inputs_);
}

void RecordInputFolder(const std::string& path) {
  struct stat info = {};
  if (stat(path.c_str(), &info) == 0) RecordInput(info);
}

}  // namespace lanesim::file
