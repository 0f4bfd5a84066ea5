// Finds an ability's partners, which are the abilities that give it something
// to work on. One that strips shields needs one that gives a shield, and one
// that reads poison needs one that applies it.

#ifndef LANESIM_SIM_AUDIT_PARTNERS_H_
#define LANESIM_SIM_AUDIT_PARTNERS_H_

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/audit/parts.h"

namespace lanesim::audit {

// These name families of mechanics, any member of which may serve as a partner:
// the two kinds of cost, the modifiers of energy, all that helps a unit with a
// pool to pay, and all that hurts a unit behind the foremost lane.
inline constexpr char kAnyCost[] = "any cost";
inline constexpr char kAnyEnergyModifier[] = "any energy modifier";
inline constexpr char kAnyEnergySource[] = "any energy source";
inline constexpr char kAnyReach[] = "any reach";

inline constexpr char kPoolMechanic[] = "modifier.energy_max";

// Returns the mechanics that the part uses, itself or through the modifiers of
// a status, and the families that they belong to.
std::set<std::string> MechanicsInPlay(const v1::Catalog& catalog,
                                      const EntryPart& part);

// A PartnerIndex is immutable, so any number of threads may share one.
class PartnerIndex {
 public:
  // A group lists abilities and pools, of which any one may serve.
  using Group = std::span<const EntryPart>;

  // Both arguments must outlive the index.
  PartnerIndex(const v1::Catalog& catalog,
               const std::vector<catalog::CatalogEntry>& entries);

  // Returns a group for each thing that `part` may need. No group is empty.
  std::vector<Group> For(const EntryPart& part) const;

  // Returns the parts that have `mechanic` in play. It is a family, or is named
  // as in mechanics.h.
  Group Using(const std::string& mechanic) const;
  Group Applying(const std::string& status) const;
  // Returns the abilities whose behaviour depends on the status.
  Group Reading(const std::string& status) const;
  Group All() const { return all_; }

 private:
  void Add(const EntryPart& part);

  const v1::Catalog& catalog_;
  std::vector<EntryPart> all_;
  std::map<std::string, std::vector<EntryPart>> groups_;
};

// Returns the statuses that the part's filters, counts, trigger or ticks read.
std::vector<std::string> StatusesRead(const EntryPart& part);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_PARTNERS_H_
