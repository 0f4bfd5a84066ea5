#include "service/server/calls/changed_catalogs.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "service/server/calls/catalog_set.h"
#include "sim/base/status_macros.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/changes.h"

namespace lanesim::server {

absl::StatusOr<std::shared_ptr<const CatalogSet>> ChangedCatalogs::Get(
    const std::shared_ptr<const catalog::Catalog>& base,
    const catalog::Changes& changes, int64_t bytes) {
  RETURN_IF_ERROR(catalog::CheckChangeLimits(changes));
  Entry entry = {.base = base};
  for (const std::string& change : changes)
    absl::StrAppend(&entry.changes, change.size(), ":", change);
  if (auto cached = Find(entry)) return cached;

  ASSIGN_OR_RETURN(auto changed, catalog::ApplyChanges(*base, changes));
  entry.set =
      std::make_shared<const CatalogSet>(CatalogSet{{std::move(changed)}});
  entry.bytes = bytes + std::ssize(entry.changes);
  Insert(entry);
  return entry.set;
}

ChangedCatalogs::Counts ChangedCatalogs::counts() const {
  const std::scoped_lock lock(mutex_);
  Counts counts = counts_;
  counts.catalogs = std::ssize(entries_);
  return counts;
}

bool ChangedCatalogs::MoveToFront(const Entry& wanted) {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.base == wanted.base && entry.changes == wanted.changes;
  });
  if (found == entries_.end()) return false;
  entries_.splice(entries_.begin(), entries_, found);
  return true;
}

std::shared_ptr<const CatalogSet> ChangedCatalogs::Find(const Entry& wanted) {
  const std::scoped_lock lock(mutex_);
  const bool found = MoveToFront(wanted);
  ++(found ? counts_.hits : counts_.misses);
  return found ? entries_.front().set : nullptr;
}

std::list<ChangedCatalogs::Entry> ChangedCatalogs::Insert(const Entry& entry) {
  std::list<Entry> dropped;
  const std::scoped_lock lock(mutex_);
  if (MoveToFront(entry)) return dropped;
  entries_.push_front(entry);
  counts_.bytes += entry.bytes;
  while (entries_.size() > 1 &&
         (std::ssize(entries_) > kMaxCatalogs || counts_.bytes > kMaxBytes)) {
    counts_.bytes -= entries_.back().bytes;
    dropped.splice(dropped.end(), entries_, std::prev(entries_.end()));
  }
  return dropped;
}

}  // namespace lanesim::server
