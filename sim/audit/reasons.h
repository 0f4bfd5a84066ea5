// Explains why a part changed no battle, from its data and what was observed.

#ifndef LANESIM_SIM_AUDIT_REASONS_H_
#define LANESIM_SIM_AUDIT_REASONS_H_

#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "sim/audit/partners.h"
#include "sim/audit/parts.h"
#include "sim/audit/search.h"

namespace lanesim::audit {

// Returns one printable line. `result` must be that of a search for `part` that
// found no change. Any thread may call this.
std::string ReasonFor(const v1::Catalog& catalog, const PartnerIndex& partners,
                      const EntryPart& part, const SearchResult& result);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_REASONS_H_
