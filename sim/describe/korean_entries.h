// Says in Korean what a catalog entry is, for Describer. Both functions are
// thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_KOREAN_ENTRIES_H_
#define LANESIM_SIM_DESCRIBE_KOREAN_ENTRIES_H_

#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/entries.h"

namespace lanesim::describe::in_korean {

// Returns the sentences that say what the entry is, and give its numbers.
// `entry` must be one of `catalog`'s entries.
std::vector<std::string> Facts(const catalog::CatalogEntry& entry,
                               const v1::Catalog& catalog);

// Describes a status in whole sentences.
std::string Status(const v1::Status& status);

}  // namespace lanesim::describe::in_korean

#endif  // LANESIM_SIM_DESCRIBE_KOREAN_ENTRIES_H_
