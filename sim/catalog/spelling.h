// Gives the same bytes to words that people read as the same, such as the tags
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

// Normalizes all text to NFC, and then unifies the letter case of tags.
//
// If a unit's tag and a filter's differ only in case, and one of them matches
// nothing, it is respelled so that they match. All other tags of units stay, so
// a catalog whose tags all work keeps its version. Each tag of the perks gets
// one spelling.
void UnifySpelling(v1::Catalog& catalog);

// Returns a warning for each tag that an earlier unit spells in another way.
std::vector<std::string> SpellingWarnings(const v1::Catalog& catalog);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_SPELLING_H_
