// Provides the catalog that is built into the program from builtin.txtpb.

#ifndef LANESIM_SIM_CATALOG_BUILTIN_H_
#define LANESIM_SIM_CATALOG_BUILTIN_H_

#include <memory>

#include "sim/catalog/catalog.h"

namespace lanesim::catalog {

// Returns the same catalog on every call, never null. It is thread-safe.
std::shared_ptr<const Catalog> BuiltIn();

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_BUILTIN_H_
