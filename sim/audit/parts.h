// Splits a catalog's entries into parts, each of which gets a verdict. Entries
// and parts point into the catalog, which must outlive them. All functions are
// thread-safe.

#ifndef LANESIM_SIM_AUDIT_PARTS_H_
#define LANESIM_SIM_AUDIT_PARTS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/entries.h"

namespace lanesim::audit {

// A part is one ability of an entry, or something else that the entry does.
struct EntryPart {
  enum class Type : uint8_t {
    kAbility,
    // A unit without abilities is judged by its HP and attack.
    kStats,
    // A unit may list a pool of energy.
    kPool,
    // An entry's limits on copies, its abilities' included, are one part.
    kCopyLimits,
    // A terrain may add time to the limit.
    kExtraTime,
    // These three are the parts of a status. A status with neither modifiers
    // nor a tick is a mark for abilities to read.
    kModifiers,
    kTick,
    kMark,
    // An entry that has no other part has this one.
    kNothing,
  };

  // Returns the ability's id, or else a word in brackets, which no id can be.
  std::string Name() const;

  const catalog::CatalogEntry* entry = nullptr;
  Type type = Type::kAbility;
  // Only a part of Type::kAbility has an ability.
  const v1::Ability* ability = nullptr;
};

// Returns the entries that act in battles, in the order of the report, which
// has the statuses last. Each entry's `index` is its index in the
// engine::Content, even for a status.
std::vector<catalog::CatalogEntry> BattleEntriesOf(
    const catalog::Catalog& catalog);

// Returns at least one part. The parts point to `entry`.
std::vector<EntryPart> PartsOf(const catalog::CatalogEntry& entry);

// Returns the most copies of the entry's ability that count on one side or one
// unit, or 0 if there is no limit.
int CopyLimitOf(const catalog::CatalogEntry& entry, const v1::Ability& ability);

// The catalog must have a status with this id.
const v1::Status& StatusNamed(const v1::Catalog& catalog,
                              const std::string& id);

// Returns the modifiers that the part gives, itself or through a status.
std::vector<const v1::Modifiers*> ModifiersOf(const v1::Catalog& catalog,
                                              const EntryPart& part);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_PARTS_H_
