// Lists the differences between two catalogs, for patch notes. Any thread may
// call it.

#ifndef LANESIM_SIM_DESCRIBE_DIFF_H_
#define LANESIM_SIM_DESCRIBE_DIFF_H_

#include <cstdint>
#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/describe/changes.h"
#include "sim/describe/entry_description.h"

namespace lanesim::describe {

// A note is about one entry, the order of the synergies, or one group of rules.
struct PatchNote {
  enum class Kind : uint8_t { kAdded, kRemoved, kChanged };

  Kind kind = Kind::kChanged;
  // The note is about this field of the catalog, such as "units".
  std::string list;
  std::string key;
  std::string title;
  // Only an added entry has a description.
  EntryDescription description{};
  // Only a note of the kind kChanged has changes.
  std::vector<Change> changes{};
};

// Returns the notes, grouped by `list`. Within a group, entries come in the
// order of `after`, and removed ones follow.
std::vector<PatchNote> Diff(const v1::Catalog& before, const v1::Catalog& after,
                            bool korean);

// Returns a short line for each difference in a note, such as "+ units.imp" or
// "units.boss.hp: 300 → 350".
std::vector<std::string> ShortLines(const PatchNote& note);

}  // namespace lanesim::describe

#endif  // LANESIM_SIM_DESCRIBE_DIFF_H_
