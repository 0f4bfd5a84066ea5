// Changes numbers of a catalog message, as `--set` asks.
//
//   units.der_freischutz.attack=140
//   units.boss.hp+=10%
//   units.*.hp*=2
//
// key.h says how a key is spelled, and pattern.h how one names many numbers.

#ifndef LANESIM_SIM_CATALOG_SET_NUMBER_H_
#define LANESIM_SIM_CATALOG_SET_NUMBER_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/draft.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

// Applies "KEY=VALUE", or the same with +=, -=, *= or /=, and returns the paths
// of the numbers. It leaves their ranges for Check to verify. An error is
// InvalidArgument, and leaves `catalog` unchanged. On a fiber it pauses.
absl::StatusOr<std::vector<Path>> SetNumbers(const std::string& setting,
                                             v1::Catalog& catalog);

// Does what Load (load.h) does, but starts the line of a fault that `settings`
// cause with `settings_place` instead of "--set".
absl::StatusOr<std::shared_ptr<const Catalog>> LoadWithSettingsPlace(
    const std::string& path, absl::Span<const std::string> settings,
    const std::string& settings_place, const DraftReader& read);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_SET_NUMBER_H_
