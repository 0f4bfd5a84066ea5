// Parses a deck in the one-line notation of docs/decks.md, which
// notation_writer.h writes. Both functions are thread-safe.

#ifndef LANESIM_SIM_DECKS_NOTATION_PARSER_H_
#define LANESIM_SIM_DECKS_NOTATION_PARSER_H_

#include <cstddef>
#include <string_view>

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/name_index.h"

namespace lanesim::decks {

// Returns a deck that is legal in `catalog`, with ids in place of names. An
// error is InvalidArgument with the cause and the reason of the first fault,
// and sets `*fault_at` to that fault's offset in `line`.
absl::StatusOr<v1::Deck> ParseDeckLine(std::string_view line,
                                       const catalog::Catalog& catalog,
                                       size_t* fault_at = nullptr);

// This overload is faster for many lines, which can share one NameIndex.
absl::StatusOr<v1::Deck> ParseDeckLine(std::string_view line,
                                       const catalog::Catalog& catalog,
                                       const catalog::NameIndex& names,
                                       size_t* fault_at);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_NOTATION_PARSER_H_
