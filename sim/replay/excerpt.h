// Cuts a catalog down to the part that one battle uses, which a replay carries.

#ifndef LANESIM_SIM_REPLAY_EXCERPT_H_
#define LANESIM_SIM_REPLAY_EXCERPT_H_

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "lanesim/v1/verify.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::replay {

// Returns the entries that the decks and the rules of `inputs` name, every
// synergy unless the rules disable them, and every status and unit that those
// can bring in. They keep the catalog's order, and ids that it lacks are
// ignored. The battle is the same under the excerpt as under the whole catalog.
v1::Catalog Excerpt(const v1::Catalog& catalog, const v1::ReplayInputs& inputs);

// Compares a replay's excerpt with the catalog `held`, in everything that
// affects battles. The excerpt must be a valid catalog. Any thread may call
// this.
v1::CatalogComparison CompareCatalogs(const v1::Replay& replay,
                                      const catalog::Catalog& held);

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_EXCERPT_H_
