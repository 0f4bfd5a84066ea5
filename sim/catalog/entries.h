// Lists a catalog's entries of every kind through one type. An entry points
// into its catalog, which must outlive it. All functions are thread-safe.
//
//   for (const CatalogEntry& entry : Entries(catalog)) Print(entry.Key());

#ifndef LANESIM_SIM_CATALOG_ENTRIES_H_
#define LANESIM_SIM_CATALOG_ENTRIES_H_

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"

namespace lanesim::catalog {

struct KindInfo {
  v1::EntryKind kind;
  // The field of v1::Catalog that holds the entries of this kind.
  const char* list;
};

// Every kind of entry, in the order in which entries are listed.
inline constexpr auto kEntryKinds = std::to_array<KindInfo>({
    {v1::ENTRY_KIND_UNIT, "units"},
    {v1::ENTRY_KIND_EQUIPMENT, "equipment"},
    {v1::ENTRY_KIND_ARTIFACT, "artifacts"},
    {v1::ENTRY_KIND_SYNERGY, "synergies"},
    {v1::ENTRY_KIND_TERRAIN, "terrain"},
    {v1::ENTRY_KIND_STATUS, "statuses"},
    {v1::ENTRY_KIND_ORDER, "orders"},
    {v1::ENTRY_KIND_PERK, "perks"},
    {v1::ENTRY_KIND_MONSTER, "monsters"},
    {v1::ENTRY_KIND_STAGE, "stages"},
    {v1::ENTRY_KIND_QUEST, "quests"},
    {v1::ENTRY_KIND_UPGRADE, "upgrades"},
});
static_assert(kEntryKinds.size() == v1::EntryKind_MAX);

// Returns the kind's `list`, such as "units", or "" for an unknown kind.
std::string ListName(v1::EntryKind kind);

// Returns whether entries of this kind act in battles. The other kinds belong
// to runs and accounts, and have no abilities.
constexpr bool ActsInBattles(v1::EntryKind kind) {
  return kind >= v1::ENTRY_KIND_UNIT && kind <= v1::ENTRY_KIND_PERK;
}

struct CatalogEntry {
  // Returns the key by which `--set` names the entry: "units.boss".
  std::string Key() const { return ListName(kind) + "." + id; }

  // `Message` must be the type that `kind` stands for, such as v1::Unit.
  template <typename Message>
  const Message& As() const {
    return static_cast<const Message&>(*message);
  }

  v1::EntryKind kind = v1::ENTRY_KIND_UNSPECIFIED;
  std::string id;
  // Either name may be empty. Both must be escaped before they are printed.
  std::string name{};
  std::string name_ko{};
  // The entry's position in its list. This is also its index in the
  // engine::Content, except for a status, whose index Ids gives.
  int32_t index = 0;
  std::vector<const v1::Ability*> abilities{};
  const google::protobuf::Message* message = nullptr;
};

// Returns all entries, kind by kind, and within a kind in the catalog's order.
std::vector<CatalogEntry> Entries(const v1::Catalog& catalog);

// Returns the elements of any `list` of `parent` whose elements have ids, such
// as an entry's abilities. Only a list of the catalog itself gives them a kind.
std::vector<CatalogEntry> EntriesIn(
    const google::protobuf::Message& parent,
    const google::protobuf::FieldDescriptor& list);

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_ENTRIES_H_
