// Caches the catalogs that calls' `catalog_changes` have made, so that a study
// of many calls builds its catalog once.

#ifndef LANESIM_SERVICE_SERVER_CALLS_CHANGED_CATALOGS_H_
#define LANESIM_SERVICE_SERVER_CALLS_CHANGED_CATALOGS_H_

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/changes.h"

namespace lanesim::server {

struct CatalogSet;

// Past either limit it drops the catalogs that were used longest ago, but it
// always keeps the newest. Thread-safe.
class ChangedCatalogs {
 public:
  static constexpr int64_t kMaxCatalogs = 32;
  static constexpr int64_t kMaxBytes = 64 << 20;

  struct Counts {
    int64_t catalogs = 0;
    int64_t bytes = 0;
    int64_t hits = 0;
    int64_t misses = 0;
  };

  // Returns a set that holds only the changed catalog, and that caches what
  // calls derive from it. `bytes` estimates the memory of that whole set. The
  // errors are those of catalog::ApplyChanges, and are not cached. It may
  // pause, and concurrent calls may each build the same catalog.
  absl::StatusOr<std::shared_ptr<const CatalogSet>> Get(
      const std::shared_ptr<const catalog::Catalog>& base,
      const catalog::Changes& changes, int64_t bytes);

  Counts counts() const;

 private:
  struct Entry {
    std::shared_ptr<const catalog::Catalog> base;
    // Each change follows its length.
    std::string changes;
    int64_t bytes = 0;
    std::shared_ptr<const CatalogSet> set;
  };

  // Moves the entry with the base and changes of `wanted` to the front, and
  // returns whether there is one. The caller holds the mutex.
  bool MoveToFront(const Entry& wanted);
  std::shared_ptr<const CatalogSet> Find(const Entry& wanted);
  // Returns the entries that it drops, for the caller to free without the lock.
  std::list<Entry> Insert(const Entry& entry);

  mutable std::mutex mutex_;
  // The entry that was used last is first.
  std::list<Entry> entries_;
  Counts counts_;
};

}  // namespace lanesim::server

#endif  // LANESIM_SERVICE_SERVER_CALLS_CHANGED_CATALOGS_H_
