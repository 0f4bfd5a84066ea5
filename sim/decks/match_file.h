// Reads a backend's log of matches (docs/matches.md). Its lines are JSON, and
// are split and decoded as those of a deck file are.

#ifndef LANESIM_SIM_DECKS_MATCH_FILE_H_
#define LANESIM_SIM_DECKS_MATCH_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lanesim/v1/match_log.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/decks/ignored_columns.h"

namespace lanesim::decks {

struct MatchFileLimits {
  // Faulty matches count towards this limit too.
  int max_matches = 1'000'000;
  // A gzipped file may inflate to at most this size.
  int64_t max_bytes = 256 << 20;
};

// Receives a complete match whose decks and rules are legal, and the line on
// which it starts. An error stops the reading.
using MatchHandler =
    absl::FunctionRef<absl::Status(v1::LoggedMatch& match, int line)>;

// Reads `bytes`, the contents of the file `name`, and returns the columns that
// it passed over. `on_fault` receives "NAME:LINE:COLUMN: CAUSE" for each faulty
// match. The errors are the handler's, ResourceExhausted for too many matches,
// and InvalidArgument for a file that is damaged as a whole or has no good
// match. It is thread-safe.
absl::StatusOr<ColumnList> ReadMatches(
    std::string_view bytes, std::string_view name,
    const catalog::Catalog& catalog, const MatchFileLimits& limits,
    MatchHandler on_match, absl::FunctionRef<void(std::string)> on_fault);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_MATCH_FILE_H_
