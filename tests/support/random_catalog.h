// Makes random valid catalogs, to test what the built-in content does not
// reach. Together they use every trigger, selector and action in every legal
// combination, sensible or not, and the ends of every range.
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
