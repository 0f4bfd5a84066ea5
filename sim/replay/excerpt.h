// The part of a catalog that one battle uses.

#ifndef LANESIM_SIM_REPLAY_EXCERPT_H_
#define LANESIM_SIM_REPLAY_EXCERPT_H_

#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::replay {

// The entries of `catalog`, in its order, that the decks and the rules of
// `inputs` name, every synergy unless the rules disable them, and every status
// and unit that those can bring in. Ids that `catalog` lacks are passed over.
// With it the battle is the same as with the whole catalog.
v1::Catalog Excerpt(const v1::Catalog& catalog, const v1::ReplayInputs& inputs);

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_EXCERPT_H_
