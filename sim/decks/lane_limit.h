// Makes decks keep the catalog's limit on the units in one lane. Whatever
// builds a deck, or brings one from another catalog, does so through here:
//
//   LaneLimit(catalog.proto()).Fit(deck);

#ifndef LANESIM_SIM_DECKS_LANE_LIMIT_H_
#define LANESIM_SIM_DECKS_LANE_LIMIT_H_

#include <array>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "lanesim/v1/battle.pb.h"
#include "lanesim/v1/catalog.pb.h"
#include "sim/catalog/catalog.h"
#include "sim/engine/inputs.h"
#include "sim/engine/limits.h"

namespace lanesim::decks {

// A limit is immutable, so threads may share one.
class LaneLimit {
 public:
  // The default is no limit, beyond that on a whole deck.
  LaneLimit() = default;
  explicit LaneLimit(const v1::Catalog& catalog);

  // These return the most units in one lane, and in a whole deck.
  int per_lane() const { return per_lane_; }
  int per_deck() const;

  bool Allows(const v1::Deck& deck) const;

  // Returns the index of the lane `wanted` if that has room, or else that of
  // the nearest lane with room, the rearmost on a tie. The deck must have fewer
  // than per_deck() units.
  int LaneWithRoom(const v1::Deck& deck, int wanted) const;

  // Moves each lane's overflow to the head of the lane behind it. Once the back
  // lane is full, the overflow moves forward instead. The units keep their
  // order in the line, and so their numbers. Those past per_deck() are taken
  // out, and the first overload returns them.
  std::vector<v1::Placement> Fit(v1::Deck& deck) const;
  void Fit(engine::Deck& deck) const;

 private:
  using LaneSizes = std::array<int, engine::kLaneCount>;

  LaneSizes Fitted(LaneSizes sizes) const;

  int per_lane_ = engine::kMaxPlacements;
};

// Returns the catalog without its limit, in which to read decks that are to be
// fitted afterwards. Thread-safe.
absl::StatusOr<std::shared_ptr<const catalog::Catalog>> WithoutLaneLimit(
    std::shared_ptr<const catalog::Catalog> catalog);

}  // namespace lanesim::decks

#endif  // LANESIM_SIM_DECKS_LANE_LIMIT_H_
