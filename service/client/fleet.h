// Has the servers behind a target play with a catalog that this process has
// loaded, so that the results are those of a local run.
//
// The servers need not hold that catalog. It is enough that they hold one that
// differs from it only in numbers, which are then sent as `catalog_changes`.

#ifndef LANESIM_SERVICE_CLIENT_FLEET_H_
#define LANESIM_SERVICE_CLIENT_FLEET_H_

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/message_lite.h"
#include "lanesim/v1/batch.pb.h"
#include "service/client/dispatch.h"
#include "service/client/target.h"
#include "sim/batch/sink.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/changes.h"

namespace lanesim::v1 {
class SimulateRunsRequest;
class SimulateRunsResponse;
}  // namespace lanesim::v1

namespace lanesim::client {

// The errors are those of DispatchBatch. Thread-safe.
class Fleet {
 public:
  Fleet(Target target, std::optional<std::chrono::milliseconds> give_up_after)
      : target_(std::move(target)), give_up_after_(give_up_after) {}

  // Returns the current catalog of the first server to answer.
  absl::StatusOr<std::shared_ptr<const catalog::Catalog>> CurrentCatalog();

  // Plays with `catalog`, whatever the request pins or changes. If `catalog` is
  // null, the request alone says which of the servers' catalogs to play with.
  absl::Status PlayBatch(const catalog::Catalog* catalog,
                         const v1::BatchSimulateRequest& request,
                         batch::Sink& sink, RemoteBatchOptions options = {});

  // Has one server play all the runs, since they meet each other's ghosts.
  absl::Status PlayRuns(const catalog::Catalog& catalog,
                        v1::SimulateRunsRequest request,
                        v1::SimulateRunsResponse& response);

 private:
  absl::Status Call(const std::string& method,
                    const google::protobuf::MessageLite& request,
                    google::protobuf::MessageLite& response) const;
  absl::StatusOr<CatalogRecipe> RecipeForBattles(
      const catalog::Catalog& wanted);

  // The caller of the next three functions holds the mutex.
  //
  // Returns the catalog with this version, or the current one for "". It is
  // null if this release cannot read it.
  absl::StatusOr<std::shared_ptr<const catalog::Catalog>> Fetch(
      const std::string& version);
  // Returns whether the server that answered holds `wanted` as it is.
  bool Holds(const catalog::Catalog& wanted, catalog::Scope scope) const;
  // If no held catalog will do, the recipe pins `wanted` itself, which a server
  // that has not been asked may hold.
  absl::StatusOr<CatalogRecipe> FindRecipe(const catalog::Catalog& wanted,
                                           catalog::Scope scope);

  const Target target_;
  const std::optional<std::chrono::milliseconds> give_up_after_;

  // Guards the members below.
  std::mutex mutex_;
  // The current version is first.
  std::vector<std::string> held_versions_;
  std::map<std::string, std::shared_ptr<const catalog::Catalog>> fetched_;
  std::map<std::string, CatalogRecipe> battle_recipes_;
};

}  // namespace lanesim::client

#endif  // LANESIM_SERVICE_CLIENT_FLEET_H_
