// Reads the keys by which `--set` and an overlay's `remove` name a place.
//
//   equipment.smiling_husk.abilities.heal.effects.0.amount
//
// A key is field names joined by dots. A list's name is followed by an
// element's id, or by its position from 0, as `.0` or `[0]`. Thread-safe.

#ifndef LANESIM_SIM_CATALOG_KEY_H_
#define LANESIM_SIM_CATALOG_KEY_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/path.h"

namespace lanesim::catalog {

// What a key must end at.
enum class KeyTarget : uint8_t { kNumber, kAnything };

// The path is never empty. An error is InvalidArgument, and suggests a word.
absl::StatusOr<Path> ParseKey(const v1::Catalog& catalog,
                              const std::string& key, KeyTarget target);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_KEY_H_
