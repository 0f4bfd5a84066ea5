// Audits the entries that only runs and accounts use: monsters, stages and
// quests. Perks are not among them, since they are audited like any ability.

#ifndef LANESIM_SIM_AUDIT_RUN_CONTENT_H_
#define LANESIM_SIM_AUDIT_RUN_CONTENT_H_

#include <vector>

#include "lanesim/v1/audit.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/entries.h"

namespace lanesim::audit {

// Returns a verdict for each of `entries`, which must be monsters, stages or
// quests. Any thread may call this.
std::vector<v1::EntryAudit> AuditRunEntries(
    const catalog::Catalog& catalog,
    const std::vector<catalog::CatalogEntry>& entries);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_RUN_CONTENT_H_
