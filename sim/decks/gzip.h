// Inflates files that gzip has compressed. All functions are thread-safe.

#ifndef LANESIM_SIM_DECKS_GZIP_H_
#define LANESIM_SIM_DECKS_GZIP_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lanesim::decks {

bool IsGzip(std::string_view bytes);

// Returns the joined contents of the gzip members in `bytes`, which must be
// under 4 GiB. An error is InvalidArgument and starts with `name`. It says that
// the file is cut off, is damaged, or holds more than `max_bytes`.
absl::StatusOr<std::string> Gunzip(std::string_view bytes,
                                   std::string_view name, int64_t max_bytes);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_GZIP_H_
