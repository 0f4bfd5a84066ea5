// Turns the bytes of a file into UTF-8. ICU guesses their encoding among UTF-8,
// UTF-16, UTF-32 and CP949, which Korean Windows calls "ANSI". A byte order
// mark is optional. All functions are thread-safe.
//
// A file with only a few Korean syllables in CP949 may also look like UTF-8,
// and is then taken for UTF-8.

#ifndef LANESIM_SIM_BASE_TEXT_ENCODING_H_
#define LANESIM_SIM_BASE_TEXT_ENCODING_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lanesim::text {

// Returns the text of the file `name`, with "\n" for every line ending and with
// no byte order mark. An error is InvalidArgument, and gives the line and
// column at which the bytes stop being text in the guessed encoding.
//
// With `keep_lone_cr`, a "\r" that no "\n" follows is kept, unless the text has
// no "\n" at all. In CSV it may be part of a cell.
absl::StatusOr<std::string> DecodeText(std::string bytes, std::string_view name,
                                       bool keep_lone_cr = false);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_ENCODING_H_
