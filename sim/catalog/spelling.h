// Makes words that people read as the same, such as the tags "Tank" and "tank",
// the same bytes. The engine and the version compare bytes.
//
// Only catalogs that people write are treated so. The one inside a replay must
// play as it did when it was recorded.

#ifndef LANESIM_SIM_CATALOG_SPELLING_H_
#define LANESIM_SIM_CATALOG_SPELLING_H_

#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::catalog {

// Composes all text (see sim/base/text/unicode.h), and then unifies letter
// case:
// - A unit's tag that no filter spells the same way, or a filter's that no unit
//   does, takes the spelling that lets them match. Any other keeps its own, so
//   a catalog whose tags all work keeps its version.
// - Each tag of perks gets one spelling.
void UnifySpelling(v1::Catalog& catalog);

// A warning for each tag that an earlier unit spells in another way.
std::vector<std::string> SpellingWarnings(const v1::Catalog& catalog);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_SPELLING_H_
