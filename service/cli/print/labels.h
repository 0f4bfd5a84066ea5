// Gives decks and placements the labels that tables show. The labels are
// escaped, and short enough for a column. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_LABELS_H_
#define LANESIM_SERVICE_CLI_PRINT_LABELS_H_

#include <string>
#include <vector>

#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle.pb.h"

namespace lanesim::cli {

// Returns the deck's name, or else its index, as in "deck 3". `index` may be
// out of range.
std::string DeckLabel(const v1::BatchSimulateRequest& request, int index);

// Returns a label for each placement, from front to back: "scarecrow", or
// "scarecrow*2" with two stars.
std::vector<std::string> PlacementLabels(const v1::Deck& deck);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_LABELS_H_
