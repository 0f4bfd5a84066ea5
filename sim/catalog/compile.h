// Turns a catalog message into the plain data that the engine reads.

#ifndef LANESIM_SIM_CATALOG_COMPILE_H_
#define LANESIM_SIM_CATALOG_COMPILE_H_

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/ids.h"
#include "sim/engine/content.h"

namespace lanesim::catalog {

// `catalog` must have passed Check, and `ids` must be its own. Any thread may
// call this.
engine::Content Compile(const v1::Catalog& catalog, const Ids& ids);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_COMPILE_H_
