// Measures how often an entry makes any difference to a result. All functions
// are thread-safe.

#ifndef LANESIM_SIM_META_REPORT_DECISIVE_SHARE_H_
#define LANESIM_SIM_META_REPORT_DECISIVE_SHARE_H_

#include <optional>

#include "sim/meta/battle_counts.h"

namespace lanesim::meta {

struct DecisiveShare {
  // The share of the holders' meetings whose score changes when one copy of the
  // entry is removed.
  double share = 0;
  // Whether that share is next to nothing, on enough data to tell.
  bool useless = false;
};

// Returns nothing if the entry was never removed.
std::optional<DecisiveShare> DecisiveShareOf(const BattleCounts& counts,
                                             int entry_index);

inline bool IsUseless(const BattleCounts& counts, int entry_index) {
  return DecisiveShareOf(counts, entry_index).value_or(DecisiveShare()).useless;
}

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_REPORT_DECISIVE_SHARE_H_
