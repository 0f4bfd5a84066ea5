#include "sim/catalog/catalog.h"

#include <utility>

#include "sim/base/status_macros.h"
#include "sim/catalog/check.h"
#include "sim/catalog/compile.h"
#include "sim/catalog/version.h"

namespace lanesim::catalog {

absl::StatusOr<std::shared_ptr<const Catalog>> Catalog::Create(
    v1::Catalog proto, const PlaceFinder& place_of) {
  RETURN_IF_ERROR(Check(proto).ToStatus(proto, PrefixPlace(place_of)));
  return std::shared_ptr<const Catalog>(new Catalog(std::move(proto)));
}

Catalog::Catalog(v1::Catalog proto)
    : proto_(std::move(proto)),
      ids_(proto_),
      content_(Compile(proto_, ids_)),
      version_(Version(proto_)),
      economy_version_(EconomyVersion(proto_)) {}

}  // namespace lanesim::catalog
