// Reads the orders that end a deck's line (docs/decks.md, "Orders").

#ifndef LANESIM_SIM_EXPLAIN_PARSE_ORDERS_H_
#define LANESIM_SIM_EXPLAIN_PARSE_ORDERS_H_

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/explain/line_scanner.h"

namespace lanesim::explain {

// Adds to `deck` the legal orders from just after the ";" to the line's end.
// False if it leaves a fault in `in`.
bool ParseOrders(LineScanner& in, const v1::Catalog& catalog, v1::Deck& deck);

}  // namespace lanesim::explain

#endif  // LANESIM_SIM_EXPLAIN_PARSE_ORDERS_H_
