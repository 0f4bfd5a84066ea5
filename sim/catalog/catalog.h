// The game's content: checked, compiled for the engine, and versioned.
//
//   absl::StatusOr<std::shared_ptr<const Catalog>> catalog =
//       Catalog::Create(std::move(message));
//
// builtin.h and load.h are the usual ways to get one. A Catalog is immutable
// and thread-safe.

#ifndef LANESIM_SIM_CATALOG_CATALOG_H_
#define LANESIM_SIM_CATALOG_CATALOG_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/faults.h"
#include "sim/catalog/ids.h"
#include "sim/engine/content.h"

namespace lanesim::catalog {

class Catalog {
 public:
  // InvalidArgument lists the faults, one a line, each after the place that
  // `place_of` gives for it.
  static absl::StatusOr<std::shared_ptr<const Catalog>> Create(
      v1::Catalog proto, const PlaceFinder& place_of = nullptr);

  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;

  const v1::Catalog& proto() const { return proto_; }
  // See version.h.
  const std::string& version() const { return version_; }
  const std::string& economy_version() const { return economy_version_; }
  const engine::Content& content() const { return content_; }
  // From ids to indexes of content().
  const Ids& ids() const { return ids_; }

 private:
  explicit Catalog(v1::Catalog proto);

  const v1::Catalog proto_;
  const Ids ids_;
  const engine::Content content_;
  const std::string version_;
  const std::string economy_version_;
};

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_CATALOG_H_
