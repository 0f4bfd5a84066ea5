#include "service/server/calls/choose_catalog.h"

#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "service/server/calls/catalog_set.h"
#include "service/server/calls/prepared_call.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/field_error.h"
#include "sim/catalog/changes.h"

namespace lanesim::server {
namespace {

// With its compiled content, its Rulebook and its ReplayCatalog, a catalog
// takes at most about this many times the memory of its message.
constexpr int64_t kBytesPerMessageByte = 5;

}  // namespace

absl::StatusOr<ChosenCatalog> ChooseCatalog(std::string_view version,
                                            std::string_view economy_version,
                                            const catalog::Changes& changes,
                                            const HandlerContext& context) {
  if (!changes.empty() && context.options.forbid_catalog_changes) {
    return text::FieldError(v1::REASON_CATALOG_CHANGES_FORBIDDEN,
                            "catalog_changes", changes.size(),
                            "this server runs with --no-catalog-changes",
                            absl::StatusCode::kFailedPrecondition);
  }
  const CatalogSet& held = context.catalogs;
  ASSIGN_OR_RETURN(const auto base, held.Find(version, economy_version));
  // The pointer to `held` owns nothing, since the context outlives the handler.
  if (changes.empty())
    return ChosenCatalog{base, base, {std::shared_ptr<void>(), &held}};

  const int64_t bytes =
      kBytesPerMessageByte * held.message_bytes.Get(base, [&] {
        return static_cast<int64_t>(base->proto().SpaceUsedLong());
      });
  RETURN_IF_ERROR(context.reserve(bytes));
  ASSIGN_OR_RETURN(const auto set, held.changed->Get(base, changes, bytes));
  return ChosenCatalog{base, set->catalogs.front(), set, bytes};
}

}  // namespace lanesim::server
