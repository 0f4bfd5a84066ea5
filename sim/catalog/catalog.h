// A Catalog holds the game's content once it has been checked, compiled for the
// engine and given a version. It is immutable and thread-safe. Most callers get
// one from builtin.h or load.h, but it can also be made from a message:
//
//   absl::StatusOr<std::shared_ptr<const Catalog>> catalog =
//       Catalog::Create(std::move(message));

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
  // Checks and compiles `proto`. An error is InvalidArgument, with a line for
  // each fault. If given, `place_of` supplies the place that starts each line.
  static absl::StatusOr<std::shared_ptr<const Catalog>> Create(
      v1::Catalog proto, const PlaceFinder& place_of = nullptr);

  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;

  const v1::Catalog& proto() const { return proto_; }
  // version() is a digest of all that affects battles, and economy_version() of
  // all that affects only runs and accounts. version.h has the details.
  const std::string& version() const { return version_; }
  const std::string& economy_version() const { return economy_version_; }
  const engine::Content& content() const { return content_; }
  // Returns the tables that map ids to indexes of content().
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
