// Puts a tally into the API's message. The caller adds the catalog's version.

#ifndef LANESIM_SIM_ODDS_RESPONSE_H_
#define LANESIM_SIM_ODDS_RESPONSE_H_

#include "lanesim/v1/odds.pb.h"
#include "sim/odds/battle_player.h"
#include "sim/odds/sampler.h"
#include "sim/odds/tally.h"

namespace lanesim::odds {

// `tally` must cover the pairing's whole tree, and have a seed.
v1::OddsResponse ExactResponse(const Pairing& pairing, const Tally& tally);

// The sample must be complete.
v1::OddsResponse SampledResponse(const Pairing& pairing, const Sampler& sample);

}  // namespace lanesim::odds

#endif  // LANESIM_SIM_ODDS_RESPONSE_H_
