// Checks a deck or the rules of a request, and turns its ids into indexes.
//
// An error is InvalidArgument, for the first fault. Its message opens with a
// path that is relative to the message, and so starts with "." or ":". The
// caller puts "decks[7]" or "rules" before it:
//
//   .back[0].unit: unknown unit "bos"; did you mean "boss"?
//   : a deck needs 1 to 12 placements, not 0
//
// Unknown protobuf fields are for the caller to refuse. Thread-safe.

#ifndef LANESIM_SIM_CATALOG_RESOLVE_H_
#define LANESIM_SIM_CATALOG_RESOLVE_H_

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/inputs.h"

namespace lanesim::catalog {

// Does not allocate unless the deck has a fault.
absl::StatusOr<engine::Deck> ResolveDeck(const Catalog& catalog,
                                         const v1::Deck& deck);

// Fills in the defaults, and refuses unknown enum numbers.
absl::StatusOr<engine::Rules> ResolveRules(const Catalog& catalog,
                                           const v1::Rules& rules);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_RESOLVE_H_
