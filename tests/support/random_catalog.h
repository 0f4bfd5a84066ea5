// Random valid catalogs, to take an engine where the built-in content does not
// go. Between them they use every word of the rules in every legal pairing,
// sensible or not, and the ends of every range.
//
// Each catalog draws a style first: a few kinds of ability or all of them,
// sparse entries or full ones, tame numbers or extreme ones. A rule that is
// drowned out in one catalog then decides the battles of another.

#ifndef LANESIM_TESTS_SUPPORT_RANDOM_CATALOG_H_
#define LANESIM_TESTS_SUPPORT_RANDOM_CATALOG_H_

#include "lanesim/v1/catalog.pb.h"
#include "sim/base/random/random.h"

namespace lanesim::support {

v1::Catalog RandomCatalog(random::Random& random);

}  // namespace lanesim::support

#endif  // LANESIM_TESTS_SUPPORT_RANDOM_CATALOG_H_
