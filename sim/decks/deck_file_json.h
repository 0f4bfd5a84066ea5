// Reads one deck of a file from its JSON.

#ifndef LANESIM_SIM_DECKS_DECK_FILE_JSON_H_
#define LANESIM_SIM_DECKS_DECK_FILE_JSON_H_

#include <string_view>
#include <variant>

#include "lanesim/v1/battle.pb.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/catalog.h"

namespace lanesim::decks {

// Returns the deck if it is legal in `catalog` and its weight and day are not
// negative. Otherwise returns the fault, whose position counts from the start
// of `json` and whose path starts with "decks[INDEX]". It is thread-safe.
std::variant<v1::Deck, text::FieldFault> ParseJsonDeck(
    std::string_view json, int index, const catalog::Catalog& catalog);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_DECK_FILE_JSON_H_
