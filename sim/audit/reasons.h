// Says why a part changed no battle, from its data and from how far it got.

#ifndef LANESIM_SIM_AUDIT_REASONS_H_
#define LANESIM_SIM_AUDIT_REASONS_H_

#include <string>

#include "lanesim/v1/catalog.pb.h"
#include "sim/audit/entries.h"
#include "sim/audit/partners.h"
#include "sim/audit/search.h"

namespace lanesim::audit {

// One printable line. `finding` is the part's, and it does not work.
// Thread-safe.
std::string ReasonFor(const v1::Catalog& catalog, const PartnerIndex& partners,
                      const EntryPart& part, const SearchResult& result);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_REASONS_H_
