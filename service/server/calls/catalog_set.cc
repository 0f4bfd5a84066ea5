#include "service/server/calls/catalog_set.h"

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/base/text/field_error.h"
#include "sim/base/text/quote.h"

namespace lanesim::server {

absl::StatusOr<std::shared_ptr<const catalog::Catalog>> CatalogSet::Find(
    std::string_view version, std::string_view economy_version) const {
  std::string held;
  for (const auto& catalog : catalogs) {
    if ((version.empty() || catalog->version() == version) &&
        (economy_version.empty() ||
         catalog->economy_version() == economy_version))
      return catalog;
    absl::StrAppend(&held, held.empty() ? "" : ", ", catalog->version(),
                    economy_version.empty()
                        ? ""
                        : " with economy " + catalog->economy_version());
  }
  const bool lacks_catalog =
      !version.empty() && (economy_version.empty() || !Find(version).ok());
  const std::string pin(lacks_catalog ? version : economy_version);
  return text::FieldError(v1::REASON_CATALOG_NOT_HELD,
                          lacks_catalog ? "catalog_version" : "economy_version",
                          pin,
                          absl::StrCat("this server does not hold ",
                                       text::Quote(pin), "; it holds ", held),
                          absl::StatusCode::kFailedPrecondition);
}

}  // namespace lanesim::server
