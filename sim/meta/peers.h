// Finds each entry's peers, which are the comparable entries that could take
// its place (docs/statistics.md). Entries share their lists of peers, so time
// and memory are linear in the size of the catalog.

#ifndef LANESIM_SIM_META_PEERS_H_
#define LANESIM_SIM_META_PEERS_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "sim/catalog/entries.h"

namespace lanesim::meta {

// Lists one entry's peers, as indexes of entries in rising order. It is
// immutable, so threads may share one.
class Peers {
 public:
  Peers() = default;
  // The peers are all of `group`, which must be sorted, except `self`.
  Peers(std::shared_ptr<const std::vector<int>> group, int self);

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const int& operator[](size_t i) const {
    return (*group_)[i < self_at_ ? i : i + 1];
  }
  bool Has(int entry_index) const;
  std::vector<int> ToVector() const;

 private:
  std::shared_ptr<const std::vector<int>> group_;
  size_t size_ = 0;
  // The entry's own position in the group, or the group's size if it is absent.
  size_t self_at_ = 0;
};

// Returns the peers of each of `entries`, as indexes into it. Thread-safe.
std::vector<Peers> FindPeers(const std::vector<catalog::CatalogEntry>& entries);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_PEERS_H_
