// Works out how a file's text is encoded. Thread-safe.

#ifndef LANESIM_SIM_TEXT_ENCODING_H_
#define LANESIM_SIM_TEXT_ENCODING_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lanesim::text {

// Turns the bytes of the file `name` into the text that file.h describes, or
// gives InvalidArgument with the place where they stop being text.
absl::StatusOr<std::string> DecodeText(std::string bytes,
                                       std::string_view name);

// The same, but a "\r" that no "\n" follows is kept, for a format in which it
// may be data. If the text has no "\n" at all, they are its line ends after
// all.
absl::StatusOr<std::string> DecodeTextKeepingReturns(std::string bytes,
                                                     std::string_view name);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_TEXT_ENCODING_H_
