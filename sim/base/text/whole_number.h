// Reads whole numbers without passing through floating point. Thread-safe.

#ifndef LANESIM_SIM_BASE_TEXT_WHOLE_NUMBER_H_
#define LANESIM_SIM_BASE_TEXT_WHOLE_NUMBER_H_

#include <optional>
#include <string_view>

#include "absl/numeric/int128.h"

namespace lanesim::text {

// Returns the value of a decimal number such as "-12", "2.0" or "1.5e3", or
// nothing if it is malformed or not whole. The magnitude saturates at 2^64,
// which is out of range for every 64-bit type.
std::optional<absl::int128> ParseWholeNumber(std::string_view text);

}  // namespace lanesim::text

#endif  // LANESIM_SIM_BASE_TEXT_WHOLE_NUMBER_H_
