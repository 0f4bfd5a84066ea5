// The shop.

#ifndef LANESIM_SIM_RUN_SHOP_H_
#define LANESIM_SIM_RUN_SHOP_H_

#include <cstdint>

#include "lanesim/v1/run.pb.h"
#include "sim/run/turn.h"

namespace lanesim::run {

// Replaces the offers.
void StockShop(Turn& turn, random::Random& random);

// The gems that the next refresh costs.
int32_t RefreshCost(const Rulebook& rules, const v1::RunView& view);

// The choices are legal.
void Refresh(Turn& turn);
void Buy(Turn& turn, int offer);
void Sell(Turn& turn, const v1::RunChoice& choice);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_SHOP_H_
