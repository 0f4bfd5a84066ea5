// Forecasts what a deck's orders will cost, and reports what became of them in
// a battle. All functions are thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_ORDERS_H_
#define LANESIM_SIM_DESCRIBE_ORDERS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::describe {

// What is known of an order before any battle.
struct OrderForecast {
  // The time of the order's attempt, or of the first check of its condition.
  int32_t from_ms = 0;
  int32_t cost = 0;
  // The supply that all the order's steps cost together.
  int64_t upkeep = 0;
  int32_t lasts_ms = 0;
  // If the order is refused in every battle, this says why.
  v1::OrderReason certain_refusal = v1::ORDER_REASON_UNSPECIFIED;
};

// `order` must be legal in `catalog`.
OrderForecast ForecastOrder(const v1::Catalog& catalog,
                            const v1::DeckOrder& order);

struct OrderOutcome {
  v1::Side side = v1::SIDE_UNSPECIFIED;
  v1::DeckOrder order;
  // The time is 0 if the order was never given.
  int32_t given_ms = 0;
  // The order used this much supply.
  int32_t spent = 0;
  // The order's last event, which is empty if the order was never attempted.
  v1::Event last;
};

// Returns side A's orders and then B's. The replay must be one that was just
// recorded, or that has been verified.
std::vector<OrderOutcome> OrderOutcomes(const v1::Replay& replay);

// Returns a clause such as "the supply is short".
std::string ReasonText(v1::OrderReason reason);

// Returns a phrase such as "refused, as the supply is short".
std::string VerdictText(const v1::OrderNews& news);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_ORDERS_H_
