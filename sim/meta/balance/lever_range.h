// Says how far the solver may take a number of energy, dodge, an execute or a
// size that scales with HP. Past these ranges the catalog would fail its check,
// or an ability would stop being what its designer wrote.

#ifndef LANESIM_SIM_META_BALANCE_LEVER_RANGE_H_
#define LANESIM_SIM_META_BALANCE_LEVER_RANGE_H_

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/path.h"
#include "sim/meta/balance/number_bounds.h"

namespace lanesim::meta {

// The range includes today's value. It is only that value for a number that is
// a rule and not a strength, such as `taunt` or `max_copies`. Thread-safe.
NumberRange LeverRangeOf(const v1::Catalog& catalog,
                         const catalog::Path& number);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_BALANCE_LEVER_RANGE_H_
