// Finds what could stand in each entry's place (docs/statistics.md). Entries
// share their lists, so time and memory are linear in the catalog.

#ifndef LANESIM_SIM_META_PEERS_H_
#define LANESIM_SIM_META_PEERS_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "sim/describe/entries.h"

namespace lanesim::meta {

// One entry's peers, as indexes of entries in rising order. Immutable, so any
// number of threads may share one.
class Peers {
 public:
  Peers() = default;
  // All of `group`, which is sorted, except `self`.
  Peers(std::shared_ptr<const std::vector<int>> group, int self);

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const int& operator[](size_t i) const {
    return (*group_)[i < self_at_ ? i : i + 1];
  }
  std::vector<int> ToVector() const;

 private:
  std::shared_ptr<const std::vector<int>> group_;
  size_t size_ = 0;
  // The entry's own position in the group, or the group's size.
  size_t self_at_ = 0;
};

// The peers of each of `entries`, among them. Thread-safe.
std::vector<Peers> FindPeers(const std::vector<describe::Entry>& entries);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_PEERS_H_
