// What tables call decks and placements. The results are printable, and short
// enough for a column. All functions are thread-safe.

#ifndef LANESIM_SERVICE_CLI_PRINT_LABELS_H_
#define LANESIM_SERVICE_CLI_PRINT_LABELS_H_

#include <string>
#include <vector>

#include "lanesim/v1/batch.pb.h"
#include "lanesim/v1/battle.pb.h"

namespace lanesim::cli {

// The deck's name, or else "deck 3". `index` may be out of range.
std::string DeckLabel(const v1::BatchSimulateRequest& request, int index);

// Each placement's unit, by number: "scarecrow", or "scarecrow*2" with two
// stars.
std::vector<std::string> PlacementLabels(const v1::Deck& deck);

}  // namespace lanesim::cli

#endif  // LANESIM_SERVICE_CLI_PRINT_LABELS_H_
