// Caches a value for each catalog, so that only the first call pays to make it.

#ifndef LANESIM_SERVICE_SERVER_CALLS_PER_CATALOG_H_
#define LANESIM_SERVICE_SERVER_CALLS_PER_CATALOG_H_

#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "sim/catalog/catalog.h"

namespace lanesim::server {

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

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_PER_CATALOG_H_
