// Checks a deck or the rules of a battle, and converts it to the engine's
// input.
//
// An error is InvalidArgument, and reports the first fault. Its message starts
// with the field's relative path, which is empty for the deck as a whole. The
// caller puts its own path, such as "decks[7]", before that:
//
//   .back[0].unit: unknown unit "bos"; did you mean "boss"?
//   : a deck needs 1 to 12 placements, not 0
//
// The error also carries the path as data (see sim/base/text/field_error.h).
// Unknown protobuf fields are ignored. Both functions are thread-safe.

#ifndef LANESIM_SIM_CATALOG_RESOLVE_H_
#define LANESIM_SIM_CATALOG_RESOLVE_H_

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/inputs.h"

namespace lanesim::catalog {

// Converts the deck's ids to indexes. It allocates only if there is a fault.
absl::StatusOr<engine::Deck> ResolveDeck(const Catalog& catalog,
                                         const v1::Deck& deck);

// Fills in the defaults, and refuses unknown enum numbers.
absl::StatusOr<engine::Rules> ResolveRules(const Catalog& catalog,
                                           const v1::Rules& rules);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_RESOLVE_H_
