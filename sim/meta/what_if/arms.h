// Makes the two arms of an experiment from one ladder. Thread-safe.

#ifndef LANESIM_SIM_META_WHAT_IF_ARMS_H_
#define LANESIM_SIM_META_WHAT_IF_ARMS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "lanesim/v1/meta_part.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::meta {

// Deals the decks in turn to each of `plans` and to none, in an order that the
// seed shuffles. A plan is the orders of a deck's line: "harass(front at=500)".
// InvalidArgument for one that is not legal in `catalog`.
absl::Status DealOrders(const std::vector<std::string>& plans,
                        const catalog::Catalog& catalog, v1::MetaJob& job);

// The job of the unchanged arm, from that of the changed one. Its decks lose
// the orders that `today` lacks. A deck with anything else that it lacks cannot
// be compared, and is skipped in both.
v1::MetaJob UnchangedArm(const catalog::Catalog& today, v1::MetaJob& changed);

}  // namespace lanesim::meta

#endif  // LANESIM_SIM_META_WHAT_IF_ARMS_H_
