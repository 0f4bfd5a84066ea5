#include "service/server/calls/catalog_set.h"

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "sim/text/quote.h"

namespace lanesim::server {

absl::StatusOr<std::shared_ptr<const catalog::Catalog>> CatalogSet::Find(
    std::string_view version) const {
  std::string held;
  for (const auto& catalog : catalogs) {
    if (version.empty() || catalog->version() == version) return catalog;
    absl::StrAppend(&held, held.empty() ? "" : ", ", catalog->version());
  }
  return absl::FailedPreconditionError(
      absl::StrCat("catalog_version: this server does not hold ",
                   text::Quote(version), "; it holds ", held));
}

}  // namespace lanesim::server
