// Lists everything that is wrong with a deck, where ResolveDeck (resolve.h)
// reports only the first fault. Both run the same checks, in resolve.cc.

#ifndef LANESIM_SIM_CATALOG_DECK_FAULTS_H_
#define LANESIM_SIM_CATALOG_DECK_FAULTS_H_

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/battle.pb.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/deck_view.h"

namespace lanesim::catalog {

// These bound the work and the result for a deck of any size. They leave out no
// fault of a deck whose lists have legal lengths.
inline constexpr int kMaxCheckedEntries = 64;
inline constexpr int kMaxDeckFaults = 256;

// Returns an error for each fault, in the form that resolve.h describes, and
// nothing for a legal deck. The first error is the one that ResolveDeck
// returns. A field is not judged if its check depends on a faulty field.
//
// Only the first kMaxCheckedEntries of each list are checked, and at most
// kMaxDeckFaults are returned. Thread-safe.
std::vector<absl::Status> ListDeckFaults(const Catalog& catalog,
                                         const v1::Deck& deck);

// These return the fault that ResolveDeck reports, but suggest no id in place
// of an unknown one. That makes them quick enough for a thousand stored decks
// that all use an entry which the catalog has dropped. Thread-safe.
std::optional<text::FieldFault> FirstDeckFault(const Catalog& catalog,
                                               const v1::Deck& deck);
std::optional<text::FieldFault> FirstDeckFault(const Catalog& catalog,
                                               const DeckView& deck);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_DECK_FAULTS_H_
