// Labels an entry's abilities by when they fire, for readers who do not know
// their ids. All functions are thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_TRIGGER_LABELS_H_
#define LANESIM_SIM_DESCRIBE_TRIGGER_LABELS_H_

#include <string>
#include <vector>

#include "sim/catalog/entries.h"

namespace lanesim::describe {

// A short phrase, such as "every 8 s" and "8초마다". The Korean holds no id.
struct TriggerLabel {
  std::string english;
  std::string korean;
};

// Returns a label for each of `entry.abilities`, which is empty for a passive.
// Labels that would read alike are numbered in order, as in "when it dies #2".
std::vector<TriggerLabel> TriggerLabels(const catalog::CatalogEntry& entry);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_TRIGGER_LABELS_H_
