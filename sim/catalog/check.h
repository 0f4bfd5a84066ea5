// Finds everything that keeps a catalog from being played: numbers outside the
// limits of docs/catalog.md, bad ids and references, and misplaced fields.

#ifndef LANESIM_SIM_CATALOG_CHECK_H_
#define LANESIM_SIM_CATALOG_CHECK_H_

#include <cstdint>
#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/faults.h"

namespace lanesim::catalog {

// The newest `format_version` that this program reads.
inline constexpr uint32_t kFormatVersion = 1;

// Returns the faults of `catalog`, which may hold anything. A catalog in a
// newer format gets one fault, which says so. It is thread-safe.
Faults Check(const v1::Catalog& catalog);

// Returns the text that tells the user that this format needs a newer program.
std::string NewerFormatMessage(uint32_t format_version);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_CHECK_H_
