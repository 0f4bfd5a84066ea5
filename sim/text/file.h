// Reads text files as people save them: UTF-8, UTF-16 or UTF-32 with a byte
// order mark, UTF-8 or UTF-16 without one, or CP949, which Korean Windows calls
// "ANSI". All functions are thread-safe.

#ifndef LANESIM_SIM_TEXT_FILE_H_
#define LANESIM_SIM_TEXT_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lanesim::text {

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

}  // namespace lanesim::text

#endif  // LANESIM_SIM_TEXT_FILE_H_
