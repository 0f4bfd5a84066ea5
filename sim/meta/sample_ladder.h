// Draws a plausible ladder from a catalog, for when there are no real decks.

#ifndef LANESIM_SIM_META_SAMPLE_LADDER_H_
#define LANESIM_SIM_META_SAMPLE_LADDER_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/meta_part.pb.h"

namespace lanesim::meta {

// Returns `count` decks, whose days are 3, 10 and 20 in turn. Decks of later
// days have more units, more stars and rarer items. Returns InvalidArgument if
// no unit is playable. Thread-safe.
absl::StatusOr<v1::Ladder> SampleLadder(const v1::Catalog& catalog, int count,
                                        uint64_t seed);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_SAMPLE_LADDER_H_
