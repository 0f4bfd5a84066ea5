// Compares a replay's catalog entries with those of `held`, the catalog that
// this program has loaded, in everything that affects battles.

#ifndef LANESIM_SIM_REPLAY_COMPARE_CATALOGS_H_
#define LANESIM_SIM_REPLAY_COMPARE_CATALOGS_H_

#include "lanesim/v1/replay.pb.h"
#include "lanesim/v1/verify.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::replay {

// The replay's entries must make a valid catalog. Any thread may call this.
v1::CatalogComparison CompareCatalogs(const v1::Replay& replay,
                                      const catalog::Catalog& held);

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_COMPARE_CATALOGS_H_
