// Generates battles that should bring a part into play, from its data alone.
//
//   random::Random random(/*seed=*/0);
//   for (int attempt = 0; !seen; ++attempt)
//     seen = Try(MakeTrialBattle(catalog, partners, part, attempt, random));
//
// Each battle has the part's entry, units that match its conditions and
// filters, and sometimes its partners (partners.h). The first attempts are
// small, with everyday numbers. Later ones have full decks, extreme numbers and
// any of the catalog's entries.

#ifndef LANESIM_SIM_AUDIT_TRIAL_BATTLE_H_
#define LANESIM_SIM_AUDIT_TRIAL_BATTLE_H_

#include "lanesim/v1/audit.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/audit/partners.h"
#include "sim/audit/parts.h"
#include "sim/base/random/random.h"

namespace lanesim::audit {

// The battle is legal, and keeps the default time limit and least interval.
v1::AuditBattle MakeTrialBattle(const v1::Catalog& catalog,
                                const PartnerIndex& partners,
                                const EntryPart& part, int attempt,
                                random::Random& random);

// Returns when a timer ability first fires with nothing to hasten it, if that
// is past the default time limit. Returns 0 otherwise.
int64_t LateFirstUseMs(const EntryPart& part);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_TRIAL_BATTLE_H_
