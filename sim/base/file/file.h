// Reads whole files, as bytes or as text in any encoding that text/encoding.h
// accepts. All functions are thread-safe.

#ifndef LANESIM_SIM_BASE_FILE_FILE_H_
#define LANESIM_SIM_BASE_FILE_FILE_H_

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace lanesim::file {

// Returns the file's text as UTF-8, with "\n" for every line ending and no byte
// order mark. `path` may be a pipe. An error's message starts with the path.
// Its code is NotFound for a missing file, and InvalidArgument for one that
// cannot be read, is not text or holds more than `max_bytes`.
absl::StatusOr<std::string> ReadTextFile(const std::string& path,
                                         int64_t max_bytes);

// Reads text as ReadTextFile does, from a descriptor that it leaves open.
// Errors call the input `name`.
absl::StatusOr<std::string> ReadText(int descriptor, std::string_view name,
                                     int64_t max_bytes);

// These two return the bytes without decoding them, so any file will do.
absl::StatusOr<std::string> ReadFileBytes(const std::string& path,
                                          int64_t max_bytes);
absl::StatusOr<std::string> ReadBytes(int descriptor, std::string_view name,
                                      int64_t max_bytes);

// Identifies a file by its device and inode, which all its names share.
using FileId = std::pair<uint64_t, uint64_t>;

// Records the regular files that the functions above read, on any thread, so
// that a command can refuse to overwrite them. Only one may record at a time.
class InputRecorder {
 public:
  InputRecorder();
  InputRecorder(const InputRecorder&) = delete;
  InputRecorder& operator=(const InputRecorder&) = delete;
  ~InputRecorder() { Stop(); }

  // Stops recording, and returns the files that were read.
  std::set<FileId> Stop();

 private:
  std::set<FileId> inputs_;
};

// Records the folder's own FileId, if an InputRecorder is recording.
void RecordInputFolder(const std::string& path);

}  // namespace lanesim::file

#endif  // LANESIM_SIM_BASE_FILE_FILE_H_
