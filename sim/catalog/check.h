// Finds everything that keeps a catalog from being played: the limits of
// docs/catalog.md, ids, references, and fields that are out of place.

#ifndef LANESIM_SIM_CATALOG_CHECK_H_
#define LANESIM_SIM_CATALOG_CHECK_H_

#include <cstdint>
#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/faults.h"

namespace lanesim::catalog {

// The newest `format_version` that this program reads.
inline constexpr uint32_t kFormatVersion = 1;

// Takes any message. A catalog in a newer format gets that one fault only.
// Thread-safe.
Faults Check(const v1::Catalog& catalog);

// The cause of that fault.
std::string NewerFormatMessage(uint32_t format_version);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_CHECK_H_
