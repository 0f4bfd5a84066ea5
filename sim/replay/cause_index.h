// Finds the catalog entry and the ability that a piece of the engine's content
// was compiled from.

#ifndef LANESIM_SIM_REPLAY_CAUSE_INDEX_H_
#define LANESIM_SIM_REPLAY_CAUSE_INDEX_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/content.h"

namespace lanesim::replay {

// An ability, and the entry that holds it.
struct AbilityRef {
  v1::Cause ToCause(v1::Via via) const;

  v1::EntryKind kind;
  const std::string* entry;
  const v1::Ability* ability;
};

// `catalog` must outlive the index, and the arguments of Of must lie in its
// content(). The index is immutable, so any number of threads may share one.
class CauseIndex {
 public:
  explicit CauseIndex(const catalog::Catalog& catalog);

  const AbilityRef& Of(const engine::Ability& ability) const {
    return refs_.at(&ability);
  }
  const AbilityRef& Of(const engine::Passive& passive) const {
    return refs_.at(&passive);
  }
  // Returns the ability that has this condition.
  const AbilityRef& Of(const engine::Condition& condition) const {
    return refs_.at(&condition);
  }
  // Returns the id of Content::statuses[index].
  const std::string& StatusId(int32_t index) const {
    return *status_ids_[index];
  }

 private:
  void Add(v1::EntryKind kind, const auto& message,
           const engine::AbilitySet& entry);

  absl::flat_hash_map<const void*, AbilityRef> refs_;
  std::vector<const std::string*> status_ids_;
};

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_CAUSE_INDEX_H_
