// Makes the two arms of an experiment, the unchanged and the changed one, from
// one ladder. All functions are thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_ARMS_H_
#define LANESIM_SIM_META_WHAT_IF_ARMS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/meta_part.pb.h"
#include "lanesim/v1/what_if.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::meta {

// Splits the job's decks at random into equal groups: one for each of `plans`,
// whose decks get that plan's orders, and one that is left as it is. A plan is
// written as the orders in a deck's line, such as "harass(front at=500)".
// Returns InvalidArgument for a plan that is not legal in `catalog`.
absl::Status AssignOrders(const std::vector<std::string>& plans,
                          const catalog::Catalog& catalog, v1::MetaJob& job);

// A ladder that was generated from `changed` holds its new entries, and would
// lose those decks. This generates it from `today` instead, if all those decks
// are legal in `changed`. Either way, a generated ladder then keeps today's
// limit on a lane. Any other ladder is left alone.
void SampleWithoutNewEntries(const catalog::Catalog& today,
                             const catalog::Catalog& changed, v1::MetaJob& job);

// Returns the unchanged arm's job: a copy of `changed` on the unchanged
// catalog, `today`. Its decks lose any orders that `today` lacks. A deck that
// is still not legal there cannot be compared, so it is removed from both jobs.
// The decks of each job are then refitted to its own limit on a lane.
// `unlimited` is `today` without that limit.
v1::MetaJob UnchangedArm(const catalog::Catalog& today,
                         const catalog::Catalog& unlimited,
                         v1::MetaJob& changed);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_ARMS_H_
