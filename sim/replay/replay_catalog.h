// A catalog, prepared for recording. Preparing one takes longer than recording
// a battle, so a program that records many should keep it.

#ifndef LANESIM_SIM_REPLAY_REPLAY_CATALOG_H_
#define LANESIM_SIM_REPLAY_REPLAY_CATALOG_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "sim/base/wire/writer.h"
#include "sim/catalog/catalog.h"
#include "sim/replay/cause_index.h"
#include "sim/replay/excerpt.h"

namespace lanesim::replay {

// A ReplayCatalog is immutable, so any number of threads may share one.
class ReplayCatalog {
 public:
  explicit ReplayCatalog(std::shared_ptr<const catalog::Catalog> catalog);

  const catalog::Catalog& catalog() const { return *catalog_; }
  const CauseIndex& causes() const { return causes_; }
  const EntryGraph& graph() const { return graph_; }

  // Returns an entry of graph(), encoded as a field of a v1::Catalog.
  std::string_view EncodedEntry(int32_t number) const {
    return entries_.bytes().substr(starts_[number],
                                   starts_[number + 1] - starts_[number]);
  }

 private:
  const std::shared_ptr<const catalog::Catalog> catalog_;
  const CauseIndex causes_;
  const EntryGraph graph_;
  wire::Writer entries_;
  std::vector<size_t> starts_ = {0};
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_REPLAY_CATALOG_H_
