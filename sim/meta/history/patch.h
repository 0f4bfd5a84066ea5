// Finds how the game differs between two meta reports.

#ifndef LANESIM_SIM_META_HISTORY_PATCH_H_
#define LANESIM_SIM_META_HISTORY_PATCH_H_

#include <optional>

#include "lanesim/v1/meta.pb.h"

namespace lanesim::meta {

// Compares the reports' stamps and catalogs, and returns nothing if they differ
// at most in what is only displayed, such as a name. If a report lacks its
// catalog, or holds a damaged one, only the versions are compared. Thread-safe.
std::optional<v1::Patch> PatchBetween(const v1::MetaReport& before,
                                      const v1::MetaReport& after);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_HISTORY_PATCH_H_
