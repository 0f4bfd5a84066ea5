// What a deck's orders will cost, and what became of them in a battle. All
// functions are thread-safe.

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
  // The time of its attempt, or of the first look at its condition.
  int32_t from_ms = 0;
  int32_t cost = 0;
  // For all of its steps together.
  int64_t upkeep = 0;
  int32_t lasts_ms = 0;
  // Why it is refused in every battle, if it is.
  v1::OrderReason certain_refusal = v1::ORDER_REASON_UNSPECIFIED;
};

// `order` must be legal in `catalog`.
OrderForecast ForecastOrder(const v1::Catalog& catalog,
                            const v1::DeckOrder& order);

struct OrderOutcome {
  v1::Side side = v1::SIDE_UNSPECIFIED;
  v1::DeckOrder order;
  // 0 if it never was.
  int32_t given_ms = 0;
  // Supply.
  int32_t spent = 0;
  // The event of its last verdict; empty if it was never attempted.
  v1::Event last;
};

// Side A's orders and then B's. The replay must be one that was just recorded,
// or that has been verified.
std::vector<OrderOutcome> OrderOutcomes(const v1::Replay& replay);

// "the supply is short".
std::string ReasonText(v1::OrderReason reason);

// "refused, as the supply is short".
std::string VerdictText(const v1::OrderNews& news);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_ORDERS_H_
