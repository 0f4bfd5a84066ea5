// Reads a deck from the one line of docs/decks.md, which notation_writer.h
// writes.

#ifndef LANESIM_SIM_DECKS_NOTATION_PARSER_H_
#define LANESIM_SIM_DECKS_NOTATION_PARSER_H_

#include <cstddef>
#include <string_view>

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/name_index.h"

namespace lanesim::decks {

// A deck that is legal in `catalog`, with ids in place of names. Or else
// InvalidArgument with the first fault's cause, and its offset in `line` in
// `*fault_at`. Thread-safe.
absl::StatusOr<v1::Deck> ParseDeckLine(std::string_view line,
                                       const catalog::Catalog& catalog,
                                       size_t* fault_at = nullptr);

// The same for many lines, with the `names` of the catalog made only once.
absl::StatusOr<v1::Deck> ParseDeckLine(std::string_view line,
                                       const catalog::Catalog& catalog,
                                       const catalog::NameIndex& names,
                                       size_t* fault_at);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_NOTATION_PARSER_H_
