// Reads the orders that end a deck's line (docs/decks.md, "Orders").

#ifndef LANESIM_SIM_DECKS_NOTATION_ORDERS_H_
#define LANESIM_SIM_DECKS_NOTATION_ORDERS_H_

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/decks/notation_scanner.h"

namespace lanesim::decks {

// Adds to `deck` the legal orders from just after the ";" to the line's end.
// False if it leaves a fault in `in`.
bool ParseOrders(NotationScanner& in, const v1::Catalog& catalog,
                 v1::Deck& deck);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_NOTATION_ORDERS_H_
