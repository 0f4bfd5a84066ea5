// Parses the orders at the end of a deck's line (docs/decks.md, "Orders").

#ifndef LANESIM_SIM_DECKS_NOTATION_ORDERS_H_
#define LANESIM_SIM_DECKS_NOTATION_ORDERS_H_

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/decks/notation_scanner.h"

namespace lanesim::decks {

// Reads from just after the ";" to the end of the line, and adds the orders to
// `deck`. Returns false if there is a fault, which `in` then holds.
bool ParseOrders(NotationScanner& in, const v1::Catalog& catalog,
                 v1::Deck& deck);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_NOTATION_ORDERS_H_
