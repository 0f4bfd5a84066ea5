// Unifies the spelling of words that people read as one, such as the tags
// "Tank" and "tank", because the engine and the version compare bytes.
//
// This is only for catalogs that people write. The catalog inside a replay must
// play as it did when it was recorded.

#ifndef LANESIM_SIM_CATALOG_SPELLING_H_
#define LANESIM_SIM_CATALOG_SPELLING_H_

#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"

namespace lanesim::catalog {

// Normalizes all text to NFC, and then unifies tags that differ only in letter
// case or surrounding spaces. Perks get one spelling of each tag. For a tag
// that units and filters both use, only a spelling that matches nothing is
// replaced. Other tags of units stay, so a catalog whose tags all work keeps
// its version.
void UnifySpelling(v1::Catalog& catalog);

// Returns a warning for each tag that an earlier unit spells in another way.
std::vector<std::string> SpellingWarnings(const v1::Catalog& catalog);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_SPELLING_H_
