// Changes numbers of a loaded catalog, as a request's `catalog_changes` ask.
// Each change is "KEY=VALUE" (set_number.h). All functions are thread-safe.

#ifndef LANESIM_SIM_CATALOG_CHANGES_H_
#define LANESIM_SIM_CATALOG_CHANGES_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/repeated_field.h"
#include "sim/catalog/catalog.h"

namespace lanesim::catalog {

using Changes = google::protobuf::RepeatedPtrField<std::string>;

inline constexpr int kMaxChanges = 1000;
inline constexpr int kMaxChangeBytes = 512;
// The changes together may reach this many numbers, since a pattern reaches
// many.
inline constexpr size_t kMaxChangedNumbers = 20'000;

// Returns ResourceExhausted if the changes exceed one of the first two limits.
absl::Status CheckChangeLimits(const Changes& changes);

// Returns the catalog that `--set` would make of `base`. It checks all three
// limits. Any other error is InvalidArgument, with the path
// "catalog_changes[i]". On a fiber it pauses, and gives up after a stop
// request.
absl::StatusOr<std::shared_ptr<const Catalog>> ApplyChanges(
    const Catalog& base, const Changes& changes);

// Says what two catalogs must agree in: the version alone, or the economy's
// version as well.
enum class Scope : uint8_t { kBattles, kRuns };

// Returns changes that make `from` agree with `to`. Returns nothing if the two
// differ in more than numbers, or in more numbers than the limit.
std::optional<Changes> ChangesBetween(const Catalog& from, const Catalog& to,
                                      Scope scope);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_CHANGES_H_
