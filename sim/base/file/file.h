// Reads text files as people save them: UTF-8, UTF-16 or UTF-32 with a byte
// order mark, UTF-8 or UTF-16 without one, or CP949, which Korean Windows calls
// "ANSI". All functions are thread-safe.

#ifndef LANESIM_SIM_BASE_FILE_FILE_H_
#define LANESIM_SIM_BASE_FILE_FILE_H_

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace lanesim::file {

// The text as UTF-8, with "\n" for every line ending and no byte order mark.
// `path` may be a pipe. Errors open with the path: NotFound, or InvalidArgument
// for what cannot be read, is not text or holds more than `max_bytes`.
absl::StatusOr<std::string> ReadTextFile(const std::string& path,
                                         int64_t max_bytes);

// The same for an open descriptor, which errors call `name`. It stays open.
absl::StatusOr<std::string> ReadText(int descriptor, std::string_view name,
                                     int64_t max_bytes);

// The same two without decoding, for a file that need not be text.
absl::StatusOr<std::string> ReadFileBytes(const std::string& path,
                                          int64_t max_bytes);
absl::StatusOr<std::string> ReadBytes(int descriptor, std::string_view name,
                                      int64_t max_bytes);

// A file's device and inode, which all its names share.
using FileId = std::pair<uint64_t, uint64_t>;

// Notes the regular files that the functions above read, on any thread, so that
// a command can refuse to write over them. Only one may record at a time.
class InputRecorder {
 public:
  InputRecorder();
  InputRecorder(const InputRecorder&) = delete;
  InputRecorder& operator=(const InputRecorder&) = delete;
  ~InputRecorder() { Stop(); }

  // Returns what was read until now.
  std::set<FileId> Stop();

 private:
  std::set<FileId> inputs_;
};

// Tells the recorder, if there is one, of a folder whose files are all read.
void RecordInputFolder(const std::string& path);

}  // namespace lanesim::file

#endif  // LANESIM_SIM_BASE_FILE_FILE_H_
