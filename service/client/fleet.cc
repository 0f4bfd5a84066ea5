#include "service/client/fleet.h"

#include <chrono>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/message_lite.h"
#include "lanesim/v1/battle_service.pb.h"
#include "lanesim/v1/run_service.pb.h"
#include "service/client/dispatch.h"
#include "service/client/grpc_transport.h"
#include "service/client/remote_batch.h"
#include "service/client/unary_call.h"
#include "sim/base/status_macros.h"
#include "sim/base/text/quote.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/changes.h"
#include "sim/engine/inputs.h"

namespace lanesim::client {
namespace {

constexpr char kGetCatalog[] = "BattleService/GetCatalog";
constexpr int kMaxResponseBytes = std::numeric_limits<int32_t>::max();

std::string DescribeVersions(const std::string& catalog,
                             const std::string& economy, uint32_t rules) {
  return absl::StrCat("catalog ", text::Quote(catalog), ", economy ",
                      text::Quote(economy), " and rules ", rules);
}

}  // namespace

absl::StatusOr<std::shared_ptr<const catalog::Catalog>>
Fleet::CurrentCatalog() {
  const std::scoped_lock lock(mutex_);
  ASSIGN_OR_RETURN(auto current, Fetch(""));
  if (current != nullptr) return current;
  return absl::FailedPreconditionError(absl::StrCat(
      "the catalog at ", target_.name, " needs a newer release of lanesim"));
}

absl::Status Fleet::PlayBatch(const catalog::Catalog* catalog,
                              const v1::BatchSimulateRequest& request,
                              batch::Sink& sink, RemoteBatchOptions options) {
  options.give_up_after = give_up_after_;
  if (catalog != nullptr) {
    ASSIGN_OR_RETURN(options.catalog, RecipeForBattles(*catalog));
  }
  return RunRemote(target_, request, sink, options);
}

absl::Status Fleet::PlayRuns(const catalog::Catalog& catalog,
                             v1::SimulateRunsRequest request,
                             v1::SimulateRunsResponse& response) {
  std::unique_lock lock(mutex_);
  ASSIGN_OR_RETURN(const CatalogRecipe recipe,
                   FindRecipe(catalog, catalog::Scope::kRuns));
  lock.unlock();
  request.set_catalog_version(recipe.base_version);
  request.set_economy_version(recipe.base_economy_version);
  *request.mutable_catalog_changes() = recipe.changes;
  request.set_max_response_bytes(kMaxResponseBytes);
  RETURN_IF_ERROR(Call("RunService/SimulateRuns", request, response));

  const v1::Stamp& stamp = response.report().stamp();
  const std::string played = DescribeVersions(
      stamp.catalog_version(), stamp.economy_version(), stamp.rules_version());
  const std::string wanted = DescribeVersions(
      catalog.version(), catalog.economy_version(), engine::kRulesVersion);
  if (played == wanted) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat("a server played with ", played, ", and not with ", wanted));
}

absl::Status Fleet::Call(const std::string& method,
                         const google::protobuf::MessageLite& request,
                         google::protobuf::MessageLite& response) const {
  return CallUnary(*OpenTransport(target_, method, kMaxResponseBytes), request,
                   response, give_up_after_);
}

absl::StatusOr<CatalogRecipe> Fleet::RecipeForBattles(
    const catalog::Catalog& wanted) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = battle_recipes_.find(wanted.version());
      known != battle_recipes_.end()) {
    return known->second;
  }
  ASSIGN_OR_RETURN(auto recipe, FindRecipe(wanted, catalog::Scope::kBattles));
  return battle_recipes_[wanted.version()] = std::move(recipe);
}

absl::StatusOr<std::shared_ptr<const catalog::Catalog>> Fleet::Fetch(
    const std::string& version) {
  if (const auto known = fetched_.find(version); known != fetched_.end())
    return known->second;
  v1::GetCatalogRequest request;
  request.set_catalog_version(version);
  v1::GetCatalogResponse response;
  RETURN_IF_ERROR(Call(kGetCatalog, request, response));
  if (version.empty()) {
    held_versions_.assign(response.held_versions().begin(),
                          response.held_versions().end());
  }
  auto catalog =
      catalog::Catalog::Create(std::move(*response.mutable_catalog()))
          .value_or(nullptr);
  // A version differs if it covers fields that this release does not know.
  if (catalog != nullptr &&
      (catalog->version() != response.catalog_version() ||
       catalog->economy_version() != response.economy_version())) {
    catalog = nullptr;
  }
  return fetched_[version] = fetched_[response.catalog_version()] = catalog;
}

bool Fleet::Holds(const catalog::Catalog& wanted, catalog::Scope scope) const {
  if (!absl::c_linear_search(held_versions_, wanted.version())) return false;
  if (scope == catalog::Scope::kBattles) return true;
  // A server may hold one version with several economies, and lists none of
  // them. One try is enough, since changes can stand in for a held economy.
  v1::GetCatalogRequest request;
  request.set_catalog_version(wanted.version());
  request.set_economy_version(wanted.economy_version());
  v1::GetCatalogResponse response;
  return CallUnary(*OpenTransport(target_, kGetCatalog, kMaxResponseBytes),
                   request, response, std::chrono::milliseconds(0))
      .ok();
}

absl::StatusOr<CatalogRecipe> Fleet::FindRecipe(const catalog::Catalog& wanted,
                                                catalog::Scope scope) {
  CatalogRecipe itself = {.base_version = wanted.version(),
                          .base_economy_version = wanted.economy_version(),
                          .version = wanted.version()};
  RETURN_IF_ERROR(Fetch("").status());
  if (Holds(wanted, scope)) return itself;
  for (const std::string& version : held_versions_) {
    const auto base = Fetch(version).value_or(nullptr);
    if (base == nullptr) continue;
    if (auto changes = catalog::ChangesBetween(*base, wanted, scope)) {
      return CatalogRecipe{base->version(), base->economy_version(),
                           *std::move(changes), wanted.version()};
    }
  }
  return itself;
}

}  // namespace lanesim::client
