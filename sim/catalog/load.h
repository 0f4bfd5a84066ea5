// Loads a catalog from a file, as `--catalog` and `--set` do. All functions are
// thread-safe.
//
//   Load("patch.txtpb", {"units.der_freischutz.attack=140"})

#ifndef LANESIM_SIM_CATALOG_LOAD_H_
#define LANESIM_SIM_CATALOG_LOAD_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/draft.h"

namespace lanesim::catalog {

inline constexpr int64_t kMaxFileBytes = 16 << 20;

// A chain of bases may hold at most this many overlays.
inline constexpr int kMaxOverlays = 8;

// Reads a file in protobuf's text format or in JSON. It is a DraftReader.
absl::StatusOr<Draft> ReadTextDraft(const std::string& path);

// Resolves `base` against the folder that contains `path`, as Load does.
// Returns nothing if `base` is empty or names the built-in catalog.
std::optional<std::string> BasePath(const std::string& path,
                                    const std::string& base);

// Loads the catalog at `path`, or the built-in one if `path` is empty. It calls
// `read` for the file, and then for each base of an overlay. Next it applies
// `settings` (see set_number.h) in order, checks the result, and unifies the
// spelling of tags (see spelling.h).
//
// A missing `path` is NotFound. Other bad input is InvalidArgument, with a line
// for each fault:
//
//   patch.txtpb:12:3: units.boss.hp: must be 1 to 10000000, not 0
//   --set: units.boss.attack: must be 0 to 1000000, not -1
absl::StatusOr<std::shared_ptr<const Catalog>> Load(
    const std::string& path, absl::Span<const std::string> settings,
    const DraftReader& read = ReadTextDraft);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_LOAD_H_
