// Cuts a catalog down to the part that one battle uses, which a replay carries.

#ifndef LANESIM_SIM_REPLAY_EXCERPT_H_
#define LANESIM_SIM_REPLAY_EXCERPT_H_

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::replay {

// Returns the entries that the decks and the rules of `inputs` name, every
// synergy unless the rules disable them, and every status and unit that those
// can bring in. They keep the catalog's order, and ids that it lacks are
// ignored. The battle is the same under the excerpt as under the whole catalog.
v1::Catalog Excerpt(const v1::Catalog& catalog, const v1::ReplayInputs& inputs);

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_EXCERPT_H_
