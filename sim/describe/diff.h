// How two catalogs differ, as the stuff of patch notes. Thread-safe.

#ifndef LANESIM_SIM_DESCRIBE_DIFF_H_
#define LANESIM_SIM_DESCRIBE_DIFF_H_

#include <cstdint>
#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/describe/changes.h"
#include "sim/describe/entry_description.h"

namespace lanesim::describe {

// About one entry, the order of the synergies, or the rules of orders.
struct PatchNote {
  enum class Kind : uint8_t { kAdded, kRemoved, kChanged };

  Kind kind = Kind::kChanged;
  // The catalog's field that it is about, such as "units".
  std::string list;
  std::string key;
  std::string title;
  // Of what was added.
  EntryDescription description{};
  // Of what was changed.
  std::vector<Change> changes{};
};

// The notes of one list are together: what is in `after` in its order, and then
// what was removed.
std::vector<PatchNote> Diff(const v1::Catalog& before,
                            const v1::Catalog& after);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_DIFF_H_
