// Makes the catalog that `--catalog` and `--set` describe. Thread-safe.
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

// The overlays in one chain of bases.
inline constexpr int kMaxOverlays = 8;

// The DraftReader of a file in the text format or in JSON.
absl::StatusOr<Draft> ReadTextDraft(const std::string& path);

// The path that Load reads for the `base` of the catalog at `path`. Nothing if
// that is empty or the built-in catalog.
std::optional<std::string> BasePath(const std::string& path,
                                    const std::string& base);

// An empty `path` means the built-in catalog. `read` is called for any other,
// and then for each base of an overlay. `settings` (see set_number.h) apply in
// order, and only their result is checked. It is then spelled as spelling.h
// says. A missing `path` is NotFound. Other bad input is InvalidArgument, with
// one fault a line:
//
//   patch.txtpb:12:3: units.boss.hp: must be 1 to 10000000, not 0
//   --set: units.boss.attack: must be 0 to 1000000, not -1
absl::StatusOr<std::shared_ptr<const Catalog>> Load(
    const std::string& path, absl::Span<const std::string> settings,
    const DraftReader& read = ReadTextDraft);

// Does what Load does, but starts the line of a fault that `settings` cause
// with `settings_place` instead of "--set".
absl::StatusOr<std::shared_ptr<const Catalog>> LoadWithSettingsPlace(
    const std::string& path, absl::Span<const std::string> settings,
    const std::string& settings_place, const DraftReader& read);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_LOAD_H_
