// Reads one deck of a file from its JSON.

#ifndef LANESIM_SIM_DECKS_DECK_FILE_JSON_H_
#define LANESIM_SIM_DECKS_DECK_FILE_JSON_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/base/text/position.h"
#include "sim/catalog/catalog.h"

namespace lanesim::decks {

// A deck that is legal in `catalog`, and whose weight and day are not negative.
// Or else InvalidArgument with the cause, and its place within `json` in
// `fault_at`. The path of a field opens with "decks[INDEX]". Thread-safe.
absl::StatusOr<v1::Deck> ParseJsonDeck(std::string_view json, int index,
                                       const catalog::Catalog& catalog,
                                       text::Position& fault_at);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_DECK_FILE_JSON_H_
