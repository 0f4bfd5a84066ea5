// Describes the entries of runs and accounts in sentences. Any thread may call
// it.

#ifndef LANESIM_SIM_DESCRIBE_RUN_FACTS_H_
#define LANESIM_SIM_DESCRIBE_RUN_FACTS_H_

#include <string>
#include <vector>

#include "sim/catalog/entries.h"

namespace lanesim::describe {

// `entry` must be a perk, a monster, a stage, a quest or an upgrade.
std::vector<std::string> RunFactsOf(const catalog::CatalogEntry& entry);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_RUN_FACTS_H_
