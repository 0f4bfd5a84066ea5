// Puts entries into some decks of an experiment's changed arm, in place of
// comparable ones (docs/what-if.md). Thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_ENTRY_TRIALS_H_
#define LANESIM_SIM_META_WHAT_IF_ENTRY_TRIALS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/meta_part.pb.h"
#include "lanesim/v1/what_if.pb.h"
#include "sim/meta/population.h"

namespace lanesim::meta {

inline constexpr int kMaxTriedEntries = 32;

struct EntryTrial {
  v1::TriedEntry tried;
  // These decks got the entry. No deck gets two.
  std::vector<int> members;
};

// Returns the keys of the units, items, artifacts and perks that a player could
// hold in `changed`, and that `today` lacks.
std::vector<std::string> NewEntries(const v1::Catalog& today,
                                    const v1::Catalog& changed);

// Changes the decks of `job`, which must be legal in `changed` and in the order
// of today's members. Each of `wanted` is "ENTRY", or "ENTRY=OLD" to name what
// it replaces. An entry that fits into no deck gets a trial without members.
// Returns InvalidArgument for a bad name, or for too many entries.
absl::StatusOr<std::vector<EntryTrial>> TryEntries(
    const std::vector<std::string>& wanted, const Population& today,
    const catalog::Catalog& changed, v1::MetaJob& job);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_ENTRY_TRIALS_H_
