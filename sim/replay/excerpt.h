// Cuts a catalog down to the part that one battle uses, which a replay carries.
//
// An excerpt holds the entries that the decks and the rules name, every synergy
// unless the rules disable them, every status and unit that those can bring in,
// and any limit on lanes. They keep the catalog's order, and ids that it lacks
// are ignored. The battle is the same under the excerpt as under the whole
// catalog.

#ifndef LANESIM_SIM_REPLAY_EXCERPT_H_
#define LANESIM_SIM_REPLAY_EXCERPT_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "google/protobuf/message.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "lanesim/v1/replay.pb.h"
#include "lanesim/v1/verify.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/catalog/ids.h"

namespace lanesim::replay {

// Records which entries of a catalog bring which others into an excerpt. It
// numbers the entries in the order in which protobuf writes them. `catalog`
// must outlive the graph, which is immutable, so threads may share one.
class EntryGraph {
 public:
  using Numbers = std::vector<int32_t>;

  struct Entry {
    // The number of the field of v1::Catalog that holds `message`.
    int field;
    const google::protobuf::Message* message;
  };

  explicit EntryGraph(const catalog::Catalog& catalog);

  const std::vector<Entry>& entries() const { return entries_; }

  // These return the entries that an input brings in directly.
  Numbers NamedBy(const v1::Deck& deck) const;
  Numbers NamedBy(const v1::Rules& rules) const;
  // Returns the named entries and all that they bring in, in ascending order.
  Numbers Reach(std::initializer_list<std::span<const int32_t>> named) const;

 private:
  // Numbers the entries of one list, and returns the first number.
  int32_t List(int field, const auto& list);
  // Adds the statuses and units that the entry's abilities name to `uses_`.
  void Follow(const auto& entry);
  void AddStatus(std::string_view id, Numbers& numbers) const;

  const catalog::Ids& ids_;
  std::vector<Entry> entries_;
  // Entry n brings in those of `uses_` from use_starts_[n] up to the next
  // start.
  Numbers uses_;
  std::vector<size_t> use_starts_ = {0};
  // This holds each status's number, by its index in the engine's content.
  Numbers statuses_;
  int32_t first_unit_ = 0;
  int32_t first_equipment_ = 0;
  int32_t first_artifact_ = 0;
  int32_t first_synergy_ = 0;
  int32_t first_terrain_ = 0;
  int32_t first_order_ = 0;
  int32_t first_perk_ = 0;
  // This is the number of the lane rules, if they set a limit.
  std::optional<int32_t> lane_rules_;
};

// Returns the excerpt for the decks and the rules of `inputs`.
v1::Catalog Excerpt(const catalog::Catalog& catalog,
                    const v1::ReplayInputs& inputs);

// Compares a replay's excerpt with the catalog `held`, in everything that
// affects battles. The excerpt must be a valid catalog. Any thread may call
// this.
v1::CatalogComparison CompareCatalogs(const v1::Replay& replay,
                                      const catalog::Catalog& held);

}  // namespace lanesim::replay

#endif  // LANESIM_SIM_REPLAY_EXCERPT_H_
