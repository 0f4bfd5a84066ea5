// Audits the entries that only runs and accounts use: monsters, stages and
// quests. Perks are not among them, since they are audited like any ability.

#ifndef LANESIM_SIM_AUDIT_RUN_CONTENT_H_
#define LANESIM_SIM_AUDIT_RUN_CONTENT_H_

#include <vector>

#include "lanesim/v1/audit.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/describe/entries.h"

namespace lanesim::audit {

// The catalog's monsters, stages and quests.
std::vector<describe::Entry> RunEntriesOf(const v1::Catalog& catalog);

// A verdict for each of `entries`. Thread-safe.
std::vector<v1::EntryAudit> AuditRunEntries(
    const catalog::Catalog& catalog,
    const std::vector<describe::Entry>& entries);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_RUN_CONTENT_H_
