// A catalog's entries of every kind as one list, and the parts of each that get
// a verdict. They point into the catalog, which must outlive them. All
// functions are thread-safe.

#ifndef LANESIM_SIM_AUDIT_ENTRIES_H_
#define LANESIM_SIM_AUDIT_ENTRIES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "google/protobuf/message.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "sim/catalog/catalog.h"

namespace lanesim::audit {

struct Entry {
  // As `--set` spells it: "units.scarecrow".
  std::string Key() const;

  // `Message` must be the type that `kind` stands for.
  template <typename Message>
  const Message& As() const {
    return static_cast<const Message&>(*message);
  }

  v1::EntryKind kind = v1::ENTRY_KIND_UNSPECIFIED;
  std::string id;
  // Into its list of the engine::Content.
  int32_t index = 0;
  const google::protobuf::Message* message = nullptr;
  std::vector<const v1::Ability*> abilities;
};

// An ability, or what an entry has in place of one.
struct EntryPart {
  enum class Type : uint8_t {
    kAbility,
    // The HP and attack of a unit without abilities.
    kStats,
    // Of a terrain.
    kExtraTime,
    // Of a status. One with neither of the first two is a mark for abilities
    // to read.
    kModifiers,
    kTick,
    kMark,
    // The only part of an entry that has no other.
    kNothing,
  };

  // The ability's id, or a word in brackets, which no id has.
  std::string Name() const;

  const Entry* entry = nullptr;
  Type type = Type::kAbility;
  // Set for Type::kAbility alone.
  const v1::Ability* ability = nullptr;
};

// In the order of AuditReport.entries.
std::vector<Entry> EntriesOf(const catalog::Catalog& catalog);

// At least one. They point to `entry`.
std::vector<EntryPart> PartsOf(const Entry& entry);

// The catalog must have it.
const v1::Status& StatusNamed(const v1::Catalog& catalog,
                              const std::string& id);

// The modifiers that the part gives, itself or through a status.
std::vector<const v1::Modifiers*> ModifiersOf(const v1::Catalog& catalog,
                                              const EntryPart& part);

}  // namespace lanesim::audit

#endif  // LANESIM_SIM_AUDIT_ENTRIES_H_
