// Implements the shop: its offers, refreshing them, buying and selling.

#ifndef LANESIM_SIM_RUN_SHOP_H_
#define LANESIM_SIM_RUN_SHOP_H_

#include <cstdint>

#include "lanesim/v1/run.pb.h"
#include "sim/run/turn.h"

namespace lanesim::run {

// Replaces the shop's offers with new random ones.
void StockShop(Turn& turn, random::Random& random);

// Returns how many gems the next refresh costs.
int32_t RefreshCost(const Rulebook& rules, const v1::RunView& view);

// Each of these plays a choice that must have passed CheckChoice.
void Refresh(Turn& turn);
void Buy(Turn& turn, int offer);
void Sell(Turn& turn, const v1::RunChoice& choice);

}  // namespace lanesim::run

#endif  // LANESIM_SIM_RUN_SHOP_H_
