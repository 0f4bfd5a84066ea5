// Reads whole numbers without passing through floating point. Thread-safe.

#ifndef LANESIM_SIM_BASE_TEXT_WHOLE_NUMBER_H_
#define LANESIM_SIM_BASE_TEXT_WHOLE_NUMBER_H_

#include <optional>
#include <string_view>

#include "absl/numeric/int128.h"

namespace lanesim::text {

// Returns the value of a decimal number such as "-12", "2.0" or "1.5e3", or
// nothing if it is malformed or not whole. A value that needs more than 64 bits
// is returned as some other such value, of the same sign.
std::optional<absl::int128> ParseWholeNumber(std::string_view text);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_WHOLE_NUMBER_H_
