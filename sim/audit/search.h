// Looks for a battle that a part changes: one whose result differs between the
// catalog and its control (control.h).

#ifndef LANESIM_SIM_AUDIT_SEARCH_H_
#define LANESIM_SIM_AUDIT_SEARCH_H_

#include <cstdint>

#include "lanesim/v1/audit.pb.h"
#include "sim/audit/control.h"
#include "sim/audit/part_observer.h"
#include "sim/audit/partners.h"
#include "sim/audit/parts.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/battle.h"

namespace lanesim::audit {

// These bound the search for one part. Work counts events, abilities and
// targets, as engine::Battle::Run does. A battle that exceeds kMaxWorkPerBattle
// is dropped, and proves nothing.
inline constexpr int kMaxBattles = 3000;
inline constexpr int64_t kMaxWork = 8'000'000;
inline constexpr int64_t kMaxWorkPerBattle = 400'000;

struct SearchResult {
  bool works() const { return !battle.change().empty(); }

  // The battle that the part changed, or else the first with the most progress.
  v1::AuditBattle battle;
  Observations observations;
  int battles_tried = 0;
  int battles_finished = 0;
};

// Returns the cap that a holder of the part must have for a battle to count.
// Another entry's free cast or discount would rescue any cost, and so hide one
// that no pool can hold. An entry that brings its own needs no such cap.
int32_t LeastCapFor(const EntryPart& part);

// A PartSearch is not thread-safe.
class PartSearch {
 public:
  // Both arguments must outlive the search.
  PartSearch(const catalog::Catalog& catalog, const PartnerIndex& partners)
      : catalog_(catalog), partners_(partners), control_(catalog.content()) {}

  // The result does not depend on which parts were searched for before.
  SearchResult Run(const EntryPart& part);

 private:
  const catalog::Catalog& catalog_;
  const PartnerIndex& partners_;
  ControlCatalog control_;
  engine::Battle battle_;
};

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_SEARCH_H_
