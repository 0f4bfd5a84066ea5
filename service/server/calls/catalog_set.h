// The catalogs that a server holds at one moment.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CATALOG_SET_H_
#define LANESIM_SERVICE_SERVER_CALLS_CATALOG_SET_H_

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "service/server/calls/changed_catalogs.h"
#include "sim/catalog/catalog.h"

namespace lanesim::replay {
class ReplayCatalog;
}  // namespace lanesim::replay

namespace lanesim::run {
class Rulebook;
}  // namespace lanesim::run

namespace lanesim::server {

// Caches a value for each catalog, so that only the first call pays to make it.
// Thread-safe. Copies share their values.
template <typename Value>
class PerCatalog {
 public:
  using Key = std::shared_ptr<const catalog::Catalog>;

  // Returns the catalog's value, which lives as long as this object. `make` may
  // pause its fiber, so it runs unlocked, and concurrent calls may each run it.
  const Value& Get(const Key& catalog, auto make) const {
    std::unique_lock lock(state_->mutex);
    const auto found = state_->values.find(catalog);
    if (found != state_->values.end()) return found->second;
    lock.unlock();
    Value made = make();
    lock.lock();
    return state_->values.try_emplace(catalog, std::move(made)).first->second;
  }

 private:
  struct State {
    std::mutex mutex;
    std::map<Key, Value> values;
  };

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

struct CatalogSet {
  // Returns the first catalog that matches `version` and `economy_version`, or
  // FailedPrecondition if there is none. An empty version matches any.
  absl::StatusOr<std::shared_ptr<const catalog::Catalog>> Find(
      std::string_view version, std::string_view economy_version = {}) const;

  // The current catalog is first. No two have the same pair of versions.
  std::vector<std::shared_ptr<const catalog::Catalog>> catalogs;

  // These cache values that calls derive from a catalog, at a cost that grows
  // with its size.
  PerCatalog<absl::StatusOr<std::shared_ptr<const run::Rulebook>>> rulebooks =
      {};
  PerCatalog<std::shared_ptr<const replay::ReplayCatalog>> replay_catalogs = {};
  PerCatalog<std::string> get_catalog_responses = {};
  PerCatalog<int64_t> message_bytes = {};

  // A reload makes a new set, and so starts with an empty cache.
  std::shared_ptr<ChangedCatalogs> changed =
      std::make_shared<ChangedCatalogs>();
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CATALOG_SET_H_
