// Works out how a file's text is encoded. Thread-safe.

#ifndef LANESIM_SIM_BASE_TEXT_ENCODING_H_
#define LANESIM_SIM_BASE_TEXT_ENCODING_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lanesim::text {

// Turns the bytes of the file `name` into the text that file.h describes, or
// gives InvalidArgument with the place where they stop being text.
absl::StatusOr<std::string> DecodeText(std::string bytes,
                                       std::string_view name);

// The same for CSV, with two differences:
// - A "\r" that no "\n" follows may be part of a cell. It is kept, unless the
//   text has no "\n" at all.
// - A short table may hold so little Korean that its CP949 is also valid UTF-8.
//   It is read as "치타", not as "ġŸ".
absl::StatusOr<std::string> DecodeCsvText(std::string bytes,
                                          std::string_view name);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_ENCODING_H_
