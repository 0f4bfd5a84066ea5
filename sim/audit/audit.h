// Proves that a catalog's entries change battles, or says why they did not
// (docs/audit.md).
//
//   absl::StatusOr<v1::AuditReport> report = Audit(*catalog, {"scarecrow"});

#ifndef LANESIM_SIM_AUDIT_AUDIT_H_
#define LANESIM_SIM_AUDIT_AUDIT_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "lanesim/v1/audit.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::audit {

// The values of `status`. kPartial means that only some of the parts work.
inline constexpr char kWorks[] = "works";
inline constexpr char kPartial[] = "partial";
inline constexpr char kNeverFires[] = "never_fires";

// Audits the entries that `names` refer to, or the whole catalog if there are
// none. A name that fits no entry, or an upgrade, is InvalidArgument. The same
// catalog always gives the same verdicts and battles. Any thread may call this.
absl::StatusOr<v1::AuditReport> Audit(const catalog::Catalog& catalog,
                                      absl::Span<const std::string> names = {});

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_AUDIT_H_
