// Turns a catalog's ids into indexes of its engine::Content.
//
// The tables point into the message that they were made from, which must
// outlive them unchanged. Look-ups are thread-safe.

#ifndef LANESIM_SIM_CATALOG_IDS_H_
#define LANESIM_SIM_CATALOG_IDS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lanesim/v1/catalog.pb.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"

namespace lanesim::catalog {

// Returns whether `id` is one or more lower-case letters, digits or
// underscores.
bool IsWellFormedId(std::string_view id);

// Maps the ids of one kind of entry to their indexes.
class IdTable {
 public:
  // Error messages call such an entry `noun`, which must outlive the table.
  explicit IdTable(const char* noun) : noun_(noun) {}

  // A repeated id keeps its first index. `index` must not be negative.
  void Add(const std::string& id, int32_t index);

  // Returns the index of `id`, or engine::kNone. It does not allocate.
  int32_t Find(std::string_view id) const;

  // Returns the error text for an id that is not in the table, such as `unknown
  // unit "bos"; did you mean "boss"?`.
  std::string Unknown(std::string_view id) const;

  const char* noun() const { return noun_; }
  const std::vector<std::string_view>& ids() const { return ids_; }

 private:
  struct Slot {
    std::string_view id;
    // This is engine::kNone in an empty slot.
    int32_t index = engine::kNone;
  };

  // Returns the position of the slot that holds `id`, or that would take it.
  size_t PositionOf(std::string_view id) const;

  const char* noun_;
  std::vector<std::string_view> ids_;
  // Every deck's ids are looked up here, and for such short keys a sparse table
  // with linear probing takes half the work of absl::flat_hash_map. Its size is
  // a power of two.
  std::vector<Slot> slots_ = std::vector<Slot>(1);
};

// Holds a table for each kind of entry that can be referred to by id. An index
// is the entry's position in its list, except that statuses are sorted by id.
struct Ids {
  // `catalog` need not have been checked.
  explicit Ids(const v1::Catalog& catalog);

  IdTable statuses{"status"};
  IdTable units{"unit"};
  // There is a table for each slot. All three index the one list of equipment.
  std::array<IdTable, engine::kSlotCount> equipment = {
      IdTable("weapon"), IdTable("armor"), IdTable("accessory")};
  IdTable artifacts{"artifact"};
  IdTable synergies{"synergy"};
  IdTable terrain{"terrain"};
  IdTable orders{"order"};
  IdTable perks{"perk"};
  IdTable monsters{"monster"};
  IdTable quests{"quest"};
};

}  // namespace lanesim::catalog

#endif  // LANESIM_SIM_CATALOG_IDS_H_
