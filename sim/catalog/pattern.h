// Finds the numbers that a key with wildcards, or the name of a group, stands
// for (docs/catalog.md). All functions are thread-safe.
//
//   units.*.hp
//   equipment.dagger_*.abilities.stats.passive.attack
//   all.hp

#ifndef LANESIM_SIM_CATALOG_PATTERN_H_
#define LANESIM_SIM_CATALOG_PATTERN_H_

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/key.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

// Each group holds the numbers of one kind from all over the catalog.
inline constexpr auto kNumberGroups = std::to_array<std::string_view>(
    {"all.hp", "all.attack", "all.damage", "all.healing"});

// Returns whether `key` starts as a group's name does.
bool IsGroup(const std::string& key);

// Returns whether `key` is a group or has a wildcard, and so may name many
// numbers.
bool IsPattern(const std::string& key);

// Returns the paths that a plain key (key.h), a pattern or a group names, of
// which there is at least one. An error is InvalidArgument. On a fiber it
// pauses.
absl::StatusOr<std::vector<Path>> ExpandKey(const v1::Catalog& catalog,
                                            const std::string& key,
                                            KeyTarget target);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_PATTERN_H_
