// Finds the abilities that give another something to work on: a shield for one
// that strips shields, poison for one that reads poison.

#ifndef LANESIM_SIM_AUDIT_PARTNERS_H_
#define LANESIM_SIM_AUDIT_PARTNERS_H_

#include <map>
#include <span>
#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/audit/entries.h"

namespace lanesim::audit {

// Immutable, and so thread-safe.
class PartnerIndex {
 public:
  // Abilities of which any one may do.
  using Group = std::span<const EntryPart>;

  // Both must outlive it.
  PartnerIndex(const v1::Catalog& catalog, const std::vector<Entry>& entries);

  // A group for each thing that `part` may need. None is empty.
  std::vector<Group> For(const EntryPart& part) const;

  // `mechanic` is a name of mechanics.h. A status's modifiers count as those of
  // the abilities that apply it.
  Group Using(const std::string& mechanic) const;
  Group Applying(const std::string& status) const;
  // Those that do something else where the status is.
  Group Reading(const std::string& status) const;
  Group All() const { return all_; }

 private:
  void Add(const EntryPart& part);

  const v1::Catalog& catalog_;
  std::vector<EntryPart> all_;
  std::map<std::string, std::vector<EntryPart>> groups_;
};

// The statuses that the part's filters, counts, trigger or ticks ask for.
std::vector<std::string> StatusesRead(const EntryPart& part);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_PARTNERS_H_
