// Parses the keys by which `--set` and an overlay's `remove` name a value.
//
//   equipment.smiling_husk.abilities.heal.effects.0.amount
//
// A key is field names joined by dots. The name of a list is followed by one
// element: its id, its position from 0 (`.0` or `[0]`), or a name that no other
// element has (see name_index.h). They are tried in that order.

#ifndef LANESIM_SIM_CATALOG_KEY_H_
#define LANESIM_SIM_CATALOG_KEY_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

// Says what a key must lead to.
enum class KeyTarget : uint8_t { kNumber, kAnything };

// Returns the path that `key` names, which is never empty. An error is
// InvalidArgument, and suggests what may have been meant. It is thread-safe.
absl::StatusOr<Path> ParseKey(const v1::Catalog& catalog,
                              const std::string& key, KeyTarget target);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_KEY_H_
